"""A database that is gone or emptied must not start afresh, and then push its good backups out."""

import shutil
from pathlib import Path

import pytest

from bot.store.schema import UnusableDatabase
from tests.support.store import another_program, start_on

DATABASE, BACKUPS = Path("adut.db"), Path("backups")


def without_tables(path):
    path.unlink()
    with another_program(path) as db:
        db.execute("VACUUM")


LOSSES = [Path.unlink, lambda path: path.write_text(""), lambda path: path.write_text("\n"), without_tables]


@pytest.mark.parametrize("name", ["daily-2027-01-31-adut.db", "adut-20270131-120000.db"])
@pytest.mark.parametrize("lose", LOSSES, ids=["deleted", "0 bytes", "a line end", "no tables"])
def test_beside_backups_it_is_refused_until_one_is_restored(adut, lose, name):
    start_on(DATABASE)
    adut("backup", BACKUPS / name)
    lose(DATABASE)
    for _ in range(2):
        with pytest.raises(UnusableDatabase, match=r"missing or empty.*adut restore.*afresh") as refusal:
            start_on(DATABASE.absolute())
    assert f"problem  {refusal.value}" in adut("doctor").output
    assert adut("restore", BACKUPS / name).exit_code == 0
    start_on(DATABASE)


def test_it_begins_afresh_once_the_backups_are_moved_away(adut):
    start_on(DATABASE)
    adut("backup")
    DATABASE.unlink()
    shutil.move(BACKUPS, "old-backups")
    start_on(DATABASE)
    assert DATABASE.stat().st_size


def test_another_databases_backups_are_no_reason_to_refuse(adut):
    start_on(DATABASE)
    adut("backup", BACKUPS / "daily-2027-01-31-test-new.db")
    start_on(Path("new.db"))
    assert Path("new.db").stat().st_size


def test_the_log_beside_an_emptied_database_is_left_for_whoever_rescues_it(adut):
    start_on(DATABASE)
    adut("backup")
    DATABASE.write_text("")
    Path("adut.db-wal").write_text("the latest moves")
    with pytest.raises(UnusableDatabase):
        start_on(DATABASE)
    assert Path("adut.db-wal").read_text() == "the latest moves"


def test_an_emptied_database_is_not_copied_as_a_backup(adut):
    DATABASE.touch()
    result = adut("backup")
    assert (result.exit_code, list(BACKUPS.iterdir())) == (1, [])
    assert "is empty" in result.stderr
