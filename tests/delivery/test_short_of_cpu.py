"""A quiet bot shows every card at once. A busy one lets onlookers wait, but never the next player."""

from types import SimpleNamespace

import pytest

from bot.hosting import tuning
from tests.support.club import open_club

A_MOMENT = 1


@pytest.fixture
async def paced(tmp_path, seeded, shared_workers):
    async with open_club(tmp_path / "adut.db", pace=2) as club:
        await club.wait(60)  # Every panel is redrawn once the cards are uploaded.
        yield club


async def at_the_first_lead(club, *, is_cpu_short):
    """Returns four people in the order of play."""
    people = await club.game("ninety-nine", 4)
    await club.wait(A_MOMENT * 2)
    await club.play(people, until=lambda: club.services.tables.all()[0].match.deal.play)
    await club.wait(A_MOMENT)
    club.services.displays.is_cpu_short = lambda: is_cpu_short
    first = people.index(club.on_turn(people))
    return people[first:] + people[:first]


async def redrawn_by(club, act, people):
    """Says whether each person's panel changed, and last whether the public table did."""

    def screens():
        return [repr(screen) for screen in (*(person.panel for person in people), club.table())]

    before = screens()
    await act
    await club.wait(A_MOMENT * 2)
    return [now != shown for now, shown in zip(screens(), before, strict=True)]


async def test_a_quiet_bot_shows_every_card_to_everyone(paced):
    people = await at_the_first_lead(paced, is_cpu_short=False)
    for person in people:
        assert await redrawn_by(paced, person.move(), people) == [True] * 5


async def test_a_busy_bot_shows_onlookers_the_trick_once_it_is_complete(paced):
    people = await at_the_first_lead(paced, is_cpu_short=True)
    assert [await redrawn_by(paced, person.move(), people) for person in people] == [
        [True, True, False, False, False],
        [False, True, True, False, False],
        [False, False, True, True, False],
        [True, True, True, True, True],
    ]


async def test_onlookers_catch_up_while_somebody_thinks(paced):
    people = await at_the_first_lead(paced, is_cpu_short=True)
    await people[0].move()
    assert await redrawn_by(paced, paced.wait(10), people[2:]) == [True, True, True]


async def test_each_move_puts_the_catching_up_off(paced):
    people = await at_the_first_lead(paced, is_cpu_short=True)
    await people[0].move()
    await paced.wait(7)
    await people[1].move()
    assert await redrawn_by(paced, paced.wait(5), people[3:]) == [False, False]


async def test_news_other_than_a_move_does_not_wait(paced):
    people = await at_the_first_lead(paced, is_cpu_short=True)
    await people[0].move()
    host = paced.people[0]
    await host.slash("pause")
    await paced.wait(A_MOMENT)
    assert all(person.panel.doing("resume") for person in people)


async def test_a_card_that_plays_itself_leaves_its_owners_hand_at_once(paced):
    people = await at_the_first_lead(paced, is_cpu_short=True)
    await people[0].move()
    third = people[2]
    await third.look()
    await third.press(third.panel.enabled("ahead")[0], third.panel)
    await people[1].move()
    await paced.wait(6)
    assert people[3].can_move
    assert len(third.panel.doing("blank")) == 1


async def test_a_busy_bot_shows_the_last_trick_whole_since_it_plays_itself(paced):
    people = await at_the_first_lead(paced, is_cpu_short=True)
    await paced.play(people, until=lambda: paced.services.tables.all()[0].match.forced())
    await paced.wait(A_MOMENT)
    assert await redrawn_by(paced, paced.wait(2), people) == [False] * 5
    assert await redrawn_by(paced, paced.wait(3), people) == [True] * 5


def test_the_cpu_is_short_from_half_a_core_until_it_is_well_below_that(monkeypatch):
    clocks = SimpleNamespace(now=0, used=7)
    monkeypatch.setattr(
        tuning, "time", SimpleNamespace(monotonic=lambda: clocks.now, process_time=lambda: clocks.used)
    )
    gauge = tuning.CpuGauge()

    def after(seconds, share):
        clocks.now, clocks.used = clocks.now + seconds, clocks.used + seconds * share
        return gauge.is_short()

    assert not after(1, share=1)  # One burst proves nothing.
    assert not after(9, share=0.4)
    assert after(5, share=0.7)
    assert after(5, share=0.45)
    assert not after(600, share=0.01)
