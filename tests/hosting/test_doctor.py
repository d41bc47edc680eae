import os
import socket
from pathlib import Path

import pytest

from bot.store import schema
from tests.support.store import another_program, start_on

TOKEN = "made.up.token"


@pytest.fixture
def doctor(adut, monkeypatch):
    """Each visit also checks that no connection is made, no file changes and the token is not shown."""

    def files():
        found = [path for path in Path().rglob("*") if not path.name.endswith("-shm")]
        return {path: path.is_file() and path.read_bytes() for path in found}

    def visit(**settings):
        before = files()
        with monkeypatch.context() as patch:
            # The event loop that reads the database has a socket pair of its own, which leads nowhere.
            for way_out in ("connect", "connect_ex", "sendto"):
                patch.setattr(socket.socket, way_out, lambda *_: pytest.fail("the network was used"))
            result = adut("doctor", **{"DISCORD_TOKEN": TOKEN, **settings})
        assert files() == before
        assert TOKEN not in result.output
        assert result.exit_code == ("problem " in result.output)
        return result.output

    return visit


def change(statement):
    start_on(Path("adut.db"))
    with another_program(Path("adut.db")) as db:
        db.execute(statement)


def test_a_new_home_needs_only_a_token(doctor):
    assert "problem  DISCORD_TOKEN is not set" in doctor(DISCORD_TOKEN="")
    said = doctor(ADUT_DATABASE="not/yet/adut.db")
    assert "There is no database at" in said
    assert {line.split()[0] for line in said.splitlines()} == {"ok"}


def test_doubtful_settings_are_warnings_and_bad_ones_problems(doctor):
    assert "warning  DISCORD_TOKEN lacks a bot token's three" in doctor(DISCORD_TOKEN="123456789012345678")
    assert "warning  ADUT_PACE is not a setting" in doctor(ADUT_PACE="2")
    assert "problem  ADUT_PACE_SECONDS cannot be 'slow'" in doctor(ADUT_PACE_SECONDS="slow")


async def test_it_counts_the_tables_of_a_running_bot_and_names_a_damaged_one(club, adut_beside, errors):
    def said():
        return adut_beside("doctor", DISCORD_TOKEN=TOKEN).stdout

    await club.game("raub", 2)
    (table,) = club.services.tables.all()
    assert "Open tables: 1. Ended games: 0." in said()
    await club.services.database.write(lambda db: db.run("UPDATE deals SET stock = ''"))
    assert f"warning  Table {table.id:x} is damaged" in said()
    await club.restart()
    assert errors()
    assert f"warning  Table {table.id:x} is damaged" in said()


def test_an_older_database_is_left_for_the_next_start_to_upgrade(doctor, monkeypatch):
    change("SELECT 1")
    shipped = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*shipped, Path("later.sql")])
    assert f"The next start upgrades it to version {len(shipped) + 1}." in doctor()


def test_a_newer_database_is_a_problem(doctor):
    change("PRAGMA user_version = 999")
    assert "written by a newer Adut" in doctor()


@pytest.mark.parametrize("ending", [b"", b"\xff" * 4096], ids=["cut short", "overwritten"])
def test_a_damaged_file_is_a_problem(doctor, ending):
    change("SELECT 1")
    Path("adut.db").write_bytes(Path("adut.db").read_bytes()[:-4096] + ending)
    assert "restore a backup" in doctor()


def test_a_place_that_cannot_hold_a_database_is_a_problem(doctor, monkeypatch):
    change("SELECT 1")
    assert "is a file, not a folder" in doctor(ADUT_DATABASE="adut.db/inside.db")
    # Root may write anything, whatever a file's mode says.
    monkeypatch.setattr(os, "access", lambda path, mode: path.name != "adut.db")
    assert f"problem  This user may not write {Path('adut.db').absolute()};" in doctor()
