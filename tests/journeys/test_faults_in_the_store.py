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

    async def fill(db):
        await db.run("CREATE TABLE ballast (weight BLOB)")
        await db.run(
            "CREATE TRIGGER grow AFTER UPDATE ON tables BEGIN INSERT INTO ballast SELECT zeroblob(99999); END"
        )
        await db.rows("PRAGMA max_page_count = 1")

    await club.services.database.write(fill)
    yield
    await club.services.database.write(lambda db: db.run("DROP TRIGGER grow"))


@asynccontextmanager
async def locked(club):
    await club.services.database.write(lambda db: db.rows("PRAGMA busy_timeout = 10"))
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
    assert club.table().first_line == "### Raub"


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
    await mover.leave()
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
    assert len(errors()) == 1
    with connect(club) as db:
        assert db.execute("SELECT id FROM tables WHERE damage NOT NULL").fetchall() == [(damaged.id,)]
    await mover.slash("raub")
    assert club.table().first_line == "### Raub"


async def test_a_database_that_is_busy_at_the_start_costs_no_game(club, monkeypatch):
    mover, _ = await one_to_move(club)
    load, refusals = tables.seats.load, [sqlite3.OperationalError("database is locked")] * 3

    async def busy_at_first(*args):
        if refusals:
            raise refusals.pop()
        return await load(*args)

    monkeypatch.setattr(tables.seats, "load", busy_at_first)
    await club.restart()
    await mover.look()
    assert mover.can_move
    assert not refusals


@pytest.mark.parametrize("is_channel_taken", [False, True])
async def test_a_game_set_aside_comes_back_once_it_is_sound_and_its_channel_is_free(
    club, errors, is_channel_taken
):
    mover, _ = await one_to_move(club)
    table_id, moves = stored(club).id, moves_made(club)
    with connect(club) as db:
        db.execute("UPDATE tables SET game = 'unknown'")
        await club.restart()
        assert len(errors()) == 1
        db.execute("UPDATE tables SET game = 'rikiki'")
    if is_channel_taken:
        await mover.slash("raub")
        await club.restart()
        assert stored(club).setup.game.name == "raub"
        await mover.leave()
    await club.restart()
    await mover.tap("My hand")
    assert (stored(club).id, moves_made(club), mover.can_move) == (table_id, moves, True)
    with connect(club) as db:
        assert db.execute("SELECT damage FROM tables").fetchall() == [(None,)]
