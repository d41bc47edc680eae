"""Work that would change nothing is left undone. No screen would show it, so these tests count it."""

import pytest

from bot.delivery.policies import Viewer
from tests.support.phases import say, stored


@pytest.fixture
def drawn_for(monkeypatch):
    """Collects the id of each person whose hand is drawn."""
    people, draw = set(), Viewer.draw
    monkeypatch.setattr(Viewer, "draw", lambda one, in_dm: people.add(one.user_id) or draw(one, in_dm))
    return people


@pytest.fixture
async def settled(club):
    await club.wait(60)  # Every panel is redrawn once the cards are uploaded.
    return club


async def test_a_reminder_draws_no_panel(settled, drawn_for):
    await settled.game("raub", 3)
    assert not settled.pings()
    drawn_for.clear()
    await settled.wait(21)
    assert settled.pings()
    assert not drawn_for


async def test_on_a_busy_bot_a_changed_secret_bid_draws_only_its_owners_panel(settled, drawn_for):
    first, second, _ = await settled.game("rikiki", 3, series="down", max_cards=3)
    settled.services.displays.is_cpu_short = lambda: True
    for person in (first, second):
        await say(person, "bid 0")
    drawn_for.clear()
    await first.tap("2", first.panel)
    assert drawn_for == {first.id}


async def test_a_change_of_one_seat_stores_no_other(club):
    *_, leaver = await club.game("rikiki", 3)
    seat, database = stored(club).seat_of(leaver.id), club.services.database

    async def note_each_seat_stored(db):
        await db.run("CREATE TEMP TABLE noted (seat)")
        await db.run(
            "CREATE TEMP TRIGGER note AFTER UPDATE ON seats BEGIN INSERT INTO noted VALUES (new.seat); END"
        )

    await database.write(note_each_seat_stored)
    await leaver.leave()
    assert await database.write(lambda db: db.rows("SELECT seat FROM noted")) == [(seat,)]
