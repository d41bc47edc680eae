"""What opens in a panel's place, and the score sheet."""

import re

import pytest

from tests.support.phases import reach_one_mover, stored


@pytest.mark.parametrize("label", ["Scores", "More"])
async def test_a_page_takes_the_panels_place_until_back_or_my_turn(club, label):
    people = await club.game("rikiki", 3, series="down", max_cards=5)
    leader, _ = await reach_one_mover(club, people)
    second = people[(people.index(leader) + 1) % 3]
    only = [second.panel.id]
    for leave_it in (lambda: second.tap("Back", second.last), leader.move):
        await second.tap(label, second.panel)
        assert second.panel is None
        await leave_it()
        assert [screen.id for screen in second.private()] == [second.panel.id] == only
    assert "Your turn" in second.panel.text


async def test_raubs_sheet_adds_up_and_is_still_there_after_the_game(club):
    people = await club.game("raub", [club.person(name) for name in ("Alexandra", "Alexandros")], start=5)
    table = stored(club)
    await club.play(people)
    await people[0].slash("scores")
    north = people[0]
    sheet = north.last.text
    while "Earlier" in [one["label"] for one in north.last.enabled("scores_page")]:
        await north.tap("Earlier", north.last)
        sheet += north.last.text
    for name in ("You", "Alexandros"):
        total = re.search(rf"{name}\W* · (−?\d+) points?\n", sheet)[1].replace("−", "-")
        changes = re.findall(rf"{name}\W* · [^\n]*: \*\*(\d+) (penalty|point)", sheet)
        assert 5 + sum(int(points) * (1 if kind == "penalty" else -1) for points, kind in changes) == int(
            total
        )
    assert table.commitment not in sheet
    await north.tap("Fair deal?", north.last)
    assert table.commitment in north.last.text
    await north.tap("Scores", north.last)
    assert "Whole sheet" in north.last.labels
