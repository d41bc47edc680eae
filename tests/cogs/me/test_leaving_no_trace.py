"""After a deletion, no byte of the database or its log holds the person, even after a restore."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.clock import DAY, HOUR, MINUTE, WEEK
from bot.hosting.restore import restore
from bot.store import files, maintenance
from tests.cogs.calls.test_calls import call, listed
from tests.cogs.me.test_my_data import delete
from tests.support.daily import open_daily, play_daily, seed_days
from tests.support.league import seed
from tests.support.store import another_program, finish, release_files
from tests.support.zones import live_in

READ = """
import pathlib, sys
for path in filter(pathlib.Path.exists, map(pathlib.Path, sys.argv[1:])):
    sys.stdout.buffer.write(path.read_bytes())
"""


def forms_of(user_id):
    """SQLite writes a row's key in groups of seven bits."""
    as_key = (*(user_id >> shift & 0x7F | 0x80 for shift in range(57, 7, -7)), user_id & 0xFF)
    return {
        "text": str(user_id).encode(),
        "integer": user_id.to_bytes(8),
        "negative integer": (-user_id).to_bytes(8, signed=True),
        "key": bytes(as_key),
    }


def stored_bytes(path):
    """Another process reads them, since closing a file here would drop SQLite's locks on it."""
    return subprocess.check_output([sys.executable, "-c", READ, path, f"{path}-wal"])


def traces(person, path):
    forms = forms_of(person.id) | {"name": person.name.encode(), "username": person.user.name.encode()}
    stored = stored_bytes(path)
    return {form for form, trace in forms.items() if trace in stored}


def back_up(club, name="copy.db"):
    copy = club.settings.database.with_name(name)
    finish(maintenance.back_up(club.settings.database, copy))
    return copy


async def restored(club, copy, check=lambda: None):
    """Returns what the command says. `check` runs before the bot starts again."""
    said = []

    def meanwhile():
        release_files()
        with ThreadPoolExecutor(1) as elsewhere:
            said.append(elsewhere.submit(restore, club.settings.database, str(copy)).result())
        check()

    await club.restart(meanwhile=meanwhile)
    return said[0]


def deletions_in(club):
    with another_program(club.settings.database) as db:
        return db.execute("SELECT count(*) FROM meta WHERE key GLOB 'deletion:*'").fetchone()[0]


@pytest.fixture
async def regular(club, evening, monkeypatch):
    """Someone who has used every feature that stores anything, and is in the middle of most."""
    seed_days(monkeypatch, deals=1)
    gone, east, south = club.person("Quillon"), club.person(), club.person()
    room = club.guild.create_text_channel
    evening.people.append(gone)
    await evening.begin(3)
    await evening.finish()
    await club.wait(2 * MINUTE)
    await gone.at(room("own night")).slash("night", game="raub", when="in 3 hours", weekly=True)
    await evening.plan()
    await gone.tap("I'm in", evening.message)
    await evening.move("in 2 hours")
    await gone.tap("I'm out", evening.message)

    seed(club, "2025-12-30", gone, east)
    await gone.slash("stats")
    await gone.at(room("pad")).slash("scorepad", game="raub", players=f"<@{gone.id}>, <@{east.id}>")
    await play_daily(gone)
    await open_daily(gone, "raub")
    await gone.slash("me")
    await gone.press(gone.last.doing("hand_by")[0], gone.last)
    await listed(gone)
    await live_in(gone, "Tokyo")
    assert await call(east) == {gone.id}
    await gone.user.slash("rikiki")
    for begin, others in [(club.lobby, []), (club.lobby, [east]), (club.game, [east, south])]:
        here = room("table")
        await begin("rikiki", [one.at(here) for one in (gone, *others)])
    here = room("alone")
    await club.game("rikiki", [gone.at(here)], computers=2)
    here = room("left")
    await club.game("rikiki", [one.at(here) for one in (east, south, gone)])
    await gone.at(here).leave()
    assert traces(gone, club.settings.database) >= {"name", "text", "integer", "negative integer", "key"}
    return gone


async def test_nothing_stays_of_someone_who_used_every_feature(club, evening, regular):
    await delete(regular)
    assert traces(regular, club.settings.database) == set()
    await evening.finish()
    await club.wait(HOUR)
    await club.restart()
    assert traces(regular, club.settings.database) == set()


async def test_a_restore_erases_them_again_just_as_their_deletion_did(club, evening, regular):
    def seats():
        return {table.id: (table.seats, table.pause) for table in club.services.tables.all()}

    def check():
        assert traces(regular, club.settings.database) == set()

    copy = back_up(club)
    await delete(regular)
    await club.restart()
    expected = seats(), {night.id: night.entrants for night in club.nights()}
    assert "Deletions made since that backup: 1." in await restored(club, copy, check)
    assert (seats(), {night.id: night.entrants for night in club.nights()}) == expected
    check()
    # The restored database knows of the deletion too.
    await restored(club, copy, check)


async def test_a_restore_keeps_someone_who_deleted_and_came_back_before_the_backup(club):
    back = club.person("Quillon")
    await delete(back)
    seed(club, "2025-12-30", back)
    assert "Deletions" not in await restored(club, back_up(club))
    await back.slash("history")
    assert "Games of Quillon" in back.last.text


async def test_an_earlier_releases_copy_stays_fit_for_that_release_until_the_bot_starts(club):
    gone, path = club.person("Quillon"), club.settings.database
    copy = shutil.copy(Path(__file__).parents[2] / "releases/1.0.0/adut.sqlite", path.with_name("old.db"))
    with another_program(copy) as db:
        db.execute("INSERT INTO players (guild_id, user_id, name) VALUES (1, ?, 'Quillon')", (gone.id,))
        version = db.execute("PRAGMA user_version").fetchone()

    def check():
        with another_program(path) as db:
            assert db.execute("PRAGMA user_version").fetchone() == version
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("DELETE FROM tables")
            db.execute("DELETE FROM posts")

    await delete(gone)
    assert "when this version of Adut starts" in await restored(club, copy, check)
    assert traces(gone, path) == set()


async def test_a_deletion_is_remembered_for_as_long_as_a_copy_from_before_it(club):
    back, path = club.person("Quillon"), club.settings.database
    copy = back_up(club, "adut.db.v1.bak")
    os.utime(copy, (club.env.now().timestamp(),) * 2)
    await delete(back)
    knowing = back_up(club)
    seed(club, "2025-12-30", back)
    await club.wait(2 * WEEK)
    assert deletions_in(club) == 1
    for one in files.copies_of(path):
        one.unlink()
    await club.wait(DAY)
    assert deletions_in(club) == 0

    # A copy that has forgotten the deletion has not missed it.
    forgetful = back_up(club, "later.db")
    await restored(club, knowing, lambda: os.utime(f"{path}.replaced-1.bak", (0, 0)))
    assert "Deletions" not in await restored(club, forgetful)
    assert "name" in traces(back, path)


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_log_is_emptied_once_another_reader_has_left(club, restarts):
    gone, path = club.person("Quillon"), club.settings.database
    await club.lobby("rikiki", [gone])
    with another_program(path) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        await delete(gone)
        if restarts:
            await club.restart()
        await club.wait(MINUTE)
        assert "name" in traces(gone, path)
    await club.wait(MINUTE)
    assert traces(gone, path) == set()
