"""Who may read the database, what a kill leaves beside it, and the SQLite that it needs."""

import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from bot.store import files, schema
from tests.support.store import another_program, start_on

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes or signals")

DATABASE = Path("adut.db")
KILLED_IN_THE_COPY = """
import asyncio, os, pathlib, aiosqlite
from bot.store import schema

async def backup(source, target):
    await target.executescript("BEGIN; CREATE TABLE half (x)")
    os.kill(os.getpid(), 9)

aiosqlite.Connection.backup = backup
later = [*schema.migrations(), pathlib.Path("later.sql")]
schema.migrations = lambda: later
asyncio.run(schema.writing(pathlib.Path("adut.db"), {}).__aenter__())
"""


@pytest.fixture(autouse=True)
def generous_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def modes():
    return {str(path): path.stat().st_mode & 0o777 for path in Path().rglob("*") if path.is_file()}


async def test_a_new_database_its_log_and_its_backups_are_its_owners(club, adut_beside):
    await club.game("raub", 2)
    adut_beside("backup")
    assert {"adut.db", "adut.db-wal", "adut.db-shm"} < modes().keys()
    assert list(modes().values()) == [0o600] * 6


def test_a_new_database_is_never_open_even_for_a_moment(monkeypatch):
    monkeypatch.setattr(files, "close_to_others", lambda path: None)
    start_on(DATABASE)
    assert modes() == {"adut.db": 0o600}


def test_files_that_were_open_to_all_are_closed_at_the_start_and_no_others(adut):
    start_on(DATABASE)
    DATABASE.chmod(0o644)
    Path("backups").mkdir()
    copies = ["adut.db.v1.bak", "backups/adut-20270101-040000.db", "backups/daily-2027-01-01-adut.db"]
    strangers = ["notes.bak", "backups/other.db"]
    for name in (*copies, *strangers):
        Path(name).touch(0o644)
    with another_program(DATABASE) as db:
        db.execute("INSERT INTO meta VALUES ('in', 'the log')")
        assert adut("doctor").output.count("warning  Other users may read") == 6
        start_on(DATABASE)
        ours = ["adut.db", "adut.db-wal", "adut.db-shm", *copies]
        assert modes() == dict.fromkeys(ours, 0o600) | dict.fromkeys(strangers, 0o644)


def test_a_mode_that_cannot_be_changed_is_a_warning(monkeypatch, caplog):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    start_on(DATABASE)
    DATABASE.chmod(0o666)
    monkeypatch.setattr(Path, "chmod", refuse)
    start_on(DATABASE)
    assert "Other users may read" in caplog.text


def test_what_a_kill_leaves_of_the_copy_before_an_upgrade_goes_at_the_next_start():
    start_on(DATABASE)
    root = str(Path(__file__).parents[2])
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_THE_COPY], env=os.environ | {"PYTHONPATH": root})
    assert killed.returncode == -9
    assert list(Path().glob(".*.partial"))
    Path(".adut-of_1_0_0.partial").touch()
    start_on(DATABASE)
    assert list(modes()) == ["adut.db"]


def test_a_copy_that_is_still_being_written_is_left_alone():
    with files.draft_in(Path()) as draft:
        start_on(DATABASE)
        assert draft.exists()
    assert list(modes()) == ["adut.db"]


def test_an_old_sqlite_is_told_the_version_needed(adut, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    sentence = "Adut needs SQLite 3.35 or later, and this Python has 3.34.1"
    with pytest.raises(schema.UnusableDatabase, match=sentence):
        start_on(DATABASE)
    assert f"problem  {sentence}" in adut("doctor").output
    assert modes() == {}
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    start_on(DATABASE)
    assert DATABASE.exists()
