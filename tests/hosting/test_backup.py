import asyncio
import errno
import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.demo.backstage import close_bot
from bot.games.registry import GAMES
from bot.store import maintenance
from tests.support.store import another_program, finish, release_files, start_on


@pytest.fixture
def database():
    start_on(Path("adut.db"))
    return Path("adut.db")


def names():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


def refusal(result):
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr


async def test_a_game_goes_on_from_a_backup_made_while_it_ran(club, adut_beside):
    people = await club.game("raub", 3, start=5)
    moves = iter(range(6, -1, -1))
    assert await club.play(people, until=lambda: not next(moves))
    (backed_up,) = club.services.tables.all()
    copy = adut_beside("backup").stdout.strip()
    await club.on_turn(people).move()

    await close_bot(club.env)
    release_files()
    shutil.copy(copy, "adut.db")
    await club.start_bot()

    assert club.services.tables.find(backed_up.id).match == backed_up.match
    for person in people:
        await person.look()
    await club.play(people)
    assert club.table().is_final
    assert (await maintenance.examine(club.settings.database, GAMES)).contents == (0, 1, {})


async def test_a_backup_amid_writes_holds_whole_commits_only(database):
    with another_program(database) as db:
        copying = asyncio.gather(
            *(maintenance.back_up(database, Path(f"{number}.db")) for number in range(5))
        )
        for number in range(100_000):
            db.executescript(
                f"BEGIN; REPLACE INTO meta VALUES ('n', {number});"
                f"INSERT INTO preferences VALUES ({number}, ''); COMMIT;"
            )
            await asyncio.sleep(0)
            if copying.done():
                break
        await copying
    for number in range(5):
        with another_program(Path(f"{number}.db")) as copy:
            both = "SELECT (SELECT value + 0 FROM meta), (SELECT max(id) FROM preferences)"
            first, second = copy.execute(both).fetchone()
        assert first == second


@pytest.mark.parametrize(
    ("arguments", "made"),
    [([], r"backups.adut-\d{8}-\d{6}\.db"), (["new/"], r"new.adut-.*\.db"), (["a/b.db"], r"a.b\.db")],
)
def test_a_backup_is_one_file_whose_path_is_printed(database, adut, arguments, made):
    copy = adut("backup", *arguments).stdout.strip()
    assert re.fullmatch(made, copy)
    assert names() == sorted(["adut.db", copy])


@pytest.mark.parametrize("has_links", [True, False])
def test_nothing_is_overwritten(database, adut, monkeypatch, has_links):
    def refuse(*_):
        raise OSError(errno.EPERM, "no hard links here")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    Path("taken.db").write_text("mine")
    assert "exists and is left as it is" in refusal(adut("backup", "taken.db"))
    assert "exists and is left as it is" in refusal(adut("backup", "adut.db"))
    assert "choose another" in refusal(adut("backup", "adut.db-wal"))
    assert adut("backup", "free.db").exit_code == 0
    assert Path("taken.db").read_text() == "mine"
    assert finish(maintenance.examine(Path("free.db"), GAMES)).contents == (0, 0, {})
    assert names() == ["adut.db", "free.db", "taken.db"]


def test_a_copy_that_runs_out_of_room_leaves_nothing(database, adut):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("INSERT INTO meta VALUES ('large', zeroblob(4000000))")
    resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, before[1]))
    try:
        result = adut("backup", "copy.db")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert "cannot be written to copy.db" in refusal(result)
    assert names() == ["adut.db"]


def test_a_damaged_database_is_not_passed_off_as_a_backup(database, adut):
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)
    assert "restore a backup" in refusal(adut("backup", "copy.db"))
    assert names() == ["adut.db"]


def test_a_missing_database_is_named_and_not_created(adut):
    assert "There is no database at" in refusal(adut("backup"))
    assert names() == []
