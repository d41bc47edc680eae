"""A database that cannot be written, or holds a damaged game."""

import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.clock import MINUTE
from bot.store import tables
from bot.tables.table import Author
from tests.support.faults import one_to_move, requests_in
from tests.support.phases import moves_made, stored

pytestmark = pytest.mark.usefixtures("backstage")


def connect(club):
    return closing(sqlite3.connect(club.settings.database, isolation_level=None))


@asynccontextmanager
async def full_disk(club):
    """SQLite's own SQLITE_FULL: the file may not grow, and every change of a table needs it to."""

    def fill(db):
        db.execute("CREATE TABLE ballast (weight BLOB)")
        db.execute(
            "CREATE TRIGGER grow AFTER UPDATE ON tables BEGIN INSERT INTO ballast SELECT zeroblob(99999); END"
        )
        db.execute("PRAGMA max_page_count = 1")

    await club.services.database.write(fill)
    yield
    await club.services.database.write(lambda db: db.execute("DROP TRIGGER grow"))


@asynccontextmanager
async def locked(club):
    await club.services.database.write(lambda db: db.execute("PRAGMA busy_timeout = 10").fetchall())
    with connect(club) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def in_the_store(club):
    (table,), _ = await club.services.database.read(tables.load_all, 0)
    return table


@pytest.mark.parametrize(("fault", "cause"), [(full_disk, "disk is full"), (locked, "database is locked")])
async def test_a_move_that_cannot_be_stored_is_refused_with_the_cause_and_changes_nothing(club, fault, cause):
    mover, _ = await one_to_move(club)
    before, shown = stored(club), club.table().text
    async with fault(club):
        await mover.move()
        assert cause in mover.panel.text
        assert stored(club) is before
        assert club.table().text == shown
    await mover.move()
    assert stored(club).match.log == (await in_the_store(club)).match.log != before.match.log


async def test_a_lobby_that_cannot_be_stored_is_refused_and_leaves_the_channel_free(club):
    host = club.person()
    async with locked(club):
        await host.slash("raub")
    assert "database is locked" in host.last.text
    assert club.public() == []
    await host.slash("raub")
    assert club.table().first_line == "## Raub"


@pytest.mark.parametrize("outage", [5, 5 * MINUTE])
async def test_nobody_is_timed_out_for_a_full_disk(club, outage):
    mover, _ = await one_to_move(club)
    moves = moves_made(club)
    await club.wait(80)
    async with full_disk(club):
        await mover.move()
        assert await requests_in(club, outage) == 0
    await club.wait(80)
    assert moves_made(club) == moves
    await club.wait(20)
    assert moves_made(club) == moves + 1
    assert stored(club).authors[-1][-1] is Author.CLOCK


@pytest.mark.parametrize("gateway_drops", [False, True])
async def test_automatic_moves_go_on_once_the_store_is_back(club, backstage, gateway_drops):
    mover, _ = await one_to_move(club)
    moves = moves_made(club)
    backstage.set_gateway(is_up=False)
    await club.wait(0)
    await mover.slash("leave")
    async with full_disk(club):
        backstage.set_gateway(is_up=True)
        await club.wait(14)
        assert moves_made(club) == moves
    if gateway_drops:
        backstage.set_gateway(is_up=False)
        await club.wait(2)
        backstage.set_gateway(is_up=True)
    await club.wait(5)
    assert stored(club).authors[-1][-1] is Author.COMPUTER


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = '0 play XX' WHERE table_id = ?",
        "DELETE FROM moves WHERE number = 1 AND table_id = ?",
        "UPDATE tables SET rules = '{' WHERE id = ?",
    ],
)
async def test_a_damaged_game_is_set_aside_and_reported_while_the_others_load(club, errors, damage):
    mover, _ = await one_to_move(club)
    damaged, other_channel = stored(club), club.guild.create_text_channel("other")
    other, *_ = await club.game("raub", [mover.at(other_channel)], computers=2)
    with connect(club) as db:
        db.execute(damage, (damaged.id,))
    await club.restart()
    assert [f"{damaged.id:x} is damaged" in record.getMessage() for record in errors()] == [True]
    assert "closed" in club.public()[-1].text
    await other.look()
    assert other.can_move
    await club.restart()
    with connect(club) as db:
        assert db.execute("SELECT id FROM tables WHERE damage NOT NULL").fetchall() == [(damaged.id,)]
    await mover.slash("raub")
    assert club.table().first_line == "## Raub"
