import asyncio
import shutil
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import aiosqlite
import pytest

from bot.clock import DAY, Clock
from bot.features import keepers
from bot.games.registry import GAMES
from bot.services.alarm import LONGEST_RETRY_SECONDS
from bot.services.backups import DailyBackups
from bot.store import maintenance
from bot.store.database import Database
from tests.support.store import another_program

FOLDER = Path("backups")


def names():
    return sorted(path.name for path in FOLDER.iterdir())


def named(club, days=0):
    return f"daily-{datetime.fromtimestamp(club.env.now().timestamp() + days * DAY, UTC):%F}-adut.db"


@pytest.fixture
async def club(club):
    """At noon, well away from the hour of the backup and from midnight."""
    now = club.env.now().timestamp()
    await club.restart(downtime=DAY + (DAY / 2 - now) % DAY, meanwhile=lambda: shutil.rmtree(FOLDER))
    return club


async def keeping(club, count):
    club.settings = club.settings.model_copy(update={"backups_kept": count})
    await club.restart()


async def test_each_day_has_a_copy_and_only_the_bots_own_are_pruned(club):
    others = [
        "adut-20200101-040000.db",
        "daily-2020-01-01-other.db",
        "daily-2020-01-01-adut.db.gz",
        "daily-x-adut.db",
    ]
    for name in others:
        (FOLDER / name).touch()
    for _ in range(8):
        await club.wait(DAY)
    assert names() == sorted([*others, *(named(club, -ago) for ago in range(7))])


async def test_the_copy_has_the_games_and_a_restart_makes_no_second(club):
    await club.game("raub", 2, clock="slow")
    await club.wait(DAY)
    todays = FOLDER / named(club)
    assert (await maintenance.examine(todays, GAMES)).contents == (1, 0, {})
    before = names(), todays.stat().st_ino
    (FOLDER / ".adut-killed.partial").touch()
    await club.restart()
    assert (names(), todays.stat().st_ino) == before


async def test_a_host_may_keep_fewer_or_make_none(club):
    await keeping(club, 2)
    for _ in range(3):
        await club.wait(DAY)
    kept = [named(club, -1), named(club)]
    assert names() == kept
    await keeping(club, 0)
    await club.wait(DAY)
    assert names() == kept


async def test_copies_dated_by_a_wrong_clock_do_not_push_out_todays(club):
    for year in (2998, 2999):
        (FOLDER / f"daily-{year}-01-01-adut.db").touch()
    await keeping(club, 2)
    assert names() == [named(club), "daily-2999-01-01-adut.db"]


async def test_without_room_nothing_is_made_or_pruned_until_there_is_some(club, monkeypatch, caplog):
    await keeping(club, 1)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1_000_000))
        await club.wait(DAY)
    assert "The daily backup is put off (there is too little room" in caplog.text
    assert names() == [named(club, -1)]
    await club.wait(LONGEST_RETRY_SECONDS)
    assert names() == [named(club)]


async def test_writes_and_reads_go_on_during_a_copy_and_a_scrub_waits_for_it(monkeypatch):
    path, clock = Path("adut.db"), Clock(lambda: datetime(2027, 1, 1, 12, tzinfo=UTC))
    database, backup = Database(path, GAMES, keepers()), aiosqlite.Connection.backup
    is_copying, may_finish = asyncio.Event(), asyncio.Event()

    async def slowly(source, target):
        await source.execute_fetchall("SELECT * FROM meta")
        is_copying.set()
        await may_finish.wait()
        await backup(source, target)

    monkeypatch.setattr(aiosqlite.Connection, "backup", slowly)
    await database.open()
    try:
        clock.spawn(DailyBackups(database, clock, 7).make())
        await is_copying.wait()
        scrub = asyncio.create_task(database.scrub())
        await database.write(lambda db: db.run("INSERT INTO meta VALUES ('made', 'meanwhile')"))
        assert await database.read(lambda db: db.value("SELECT value FROM meta")) == "meanwhile"
        assert not scrub.done()
        may_finish.set()
        await scrub
        assert Path("adut.db-wal").stat().st_size == 0  # noqa: ASYNC240
    finally:
        may_finish.set()
        await clock.stop(60)
        await database.close()
    with another_program(FOLDER / "daily-2027-01-01-adut.db") as copy:
        assert copy.execute("SELECT * FROM meta").fetchall() == []
