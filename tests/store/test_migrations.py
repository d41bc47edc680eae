import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import schema
from tests.support.store import another_program, finish, start_on

LATEST = len(schema.migrations())


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "data" / "adut.db"
    start_on(path)
    with another_program(path) as db:
        db.execute("INSERT INTO meta VALUES ('kept', 'yes')")
    return path


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Turns this version into a later one, with more migrations."""
    shipped = schema.migrations()

    def with_migrations(*scripts):
        added = [tmp_path / f"later{number}.sql" for number in range(len(scripts))]
        for path, script in zip(added, scripts, strict=True):
            path.write_text(script)
        monkeypatch.setattr(schema, "migrations", lambda: shipped + added)

    return with_migrations


def state(path):
    async def read():
        async with schema.reading(path, {}) as db:
            return await db.value("PRAGMA user_version"), [line async for line in db.raw.iterdump()]

    return finish(read())


def files_beside(path):
    """The -shm file is only an index of the log, which every reader may rebuild."""
    return {one.name: one.read_bytes() for one in path.parent.iterdir() if not one.name.endswith("-shm")}


def refusal(path):
    with pytest.raises(schema.UnusableDatabase) as caught:
        start_on(path)
    return str(caught.value)


def test_migrations_are_numbered_from_one_without_a_gap():
    numbers = [path.name.partition("_")[0] for path in schema.migrations()]
    assert numbers == [f"{number:04}" for number in range(1, LATEST + 1)]


def test_a_database_that_is_up_to_date_is_neither_changed_nor_copied(database):
    before = state(database)
    start_on(database)
    assert state(database) == before
    assert before[0] == LATEST
    assert list(files_beside(database)) == ["adut.db"]


def test_an_upgrade_runs_in_order_and_leaves_a_copy_from_before(database, release):
    before = state(database)
    release("CREATE TABLE later (x); -- ends in a comment", "INSERT INTO later SELECT value FROM meta")
    start_on(database)
    with another_program(database) as db:
        assert db.execute("SELECT x FROM later").fetchall() == [("yes",)]
    assert state(database)[0] == LATEST + 2
    assert state(Path(f"{database}.v{LATEST}.bak")) == before


def test_a_failing_migration_leaves_nothing_not_even_of_those_before_it(database, release):
    before = state(database)
    release("CREATE TABLE later (x);", "DELETE FROM meta; INSERT INTO missing VALUES (1);")
    assert "could not be upgraded (no such table: missing) and is unchanged" in refusal(database)
    assert state(database) == before


def test_there_is_no_upgrade_without_the_copy(database, release):
    before = state(database)
    Path(f"{database}.v{LATEST}.bak").mkdir()
    release("DELETE FROM meta;")
    assert "cannot be used" in refusal(database)
    assert state(database) == before
    assert list(database.parent.glob("*.partial")) == []


@pytest.mark.parametrize("crashed", [False, True])
def test_a_newer_database_is_refused_with_not_a_byte_changed(database, tmp_path, crashed):
    with another_program(database) as newer:
        newer.execute(f"PRAGMA user_version = {LATEST + 1}")
        if crashed:
            # Copied while it is open, so that its last commit is still in the log.
            database = shutil.copytree(database.parent, tmp_path / "crashed") / database.name
    before = files_beside(database)
    assert ("adut.db-wal" in before) == crashed
    assert "was written by a newer Adut; upgrade Adut" in refusal(database)
    assert files_beside(database) == before


def test_another_programs_files_are_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "theirs.db")) as theirs:
        theirs.execute("CREATE TABLE recipes (name)")
    (tmp_path / "notes.txt").write_text("These are notes, and no database. " * 9)
    before = files_beside(tmp_path / "theirs.db")
    assert "is another program's database" in refusal(tmp_path / "theirs.db")
    assert "file is not a database" in refusal(tmp_path / "notes.txt")
    assert files_beside(tmp_path / "theirs.db") == before


def test_a_path_that_cannot_be_a_database_says_which_setting_to_change(database):
    assert "is a folder; set ADUT_DATABASE" in refusal(database.parent)
    assert "set ADUT_DATABASE" in refusal(database / "inside.db")


def test_a_read_only_database_can_be_read_but_is_refused_for_play(database, monkeypatch):
    before = state(database), files_beside(database)
    # Root may write anything, whatever a file's mode says.
    monkeypatch.setattr(os, "access", lambda path, mode: path != database.resolve())
    assert "is read-only); set ADUT_DATABASE" in refusal(database)
    assert (state(database), files_beside(database)) == before


def test_a_name_may_hold_what_means_something_in_an_address(tmp_path):
    path = tmp_path / "100% čaša #1" / "adut.db"
    start_on(path)
    assert state(path)[0] == LATEST
