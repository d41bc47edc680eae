"""Every released database opens whole, and its games go on from the buttons that were on screen."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.settings import Settings
from tests.support.daily import finish, open_daily, sheet_on
from tests.support.pads import OpenPad
from tests.support.past_games import tap_id
from tests.support.phases import stored
from tests.support.screens import Screen

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


def move_in(database, ids):
    """The simulator makes up its own Discord ids, so the copy gets those in place of the stored ones."""
    with closing(sqlite3.connect(database)) as db, db:
        db.create_function("moved", 1, lambda old: ids.get(old, old))
        for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            for _, column, *_ in db.execute(f"PRAGMA table_info({table})").fetchall():
                is_owner = column == "id" and table in ("preferences", "server_settings")
                if is_owner or column in ("guild_id", "channel_id", "parent_id", "user_id", "scorer_id"):
                    db.execute(f"UPDATE {table} SET {column} = moved({column})")
                elif (table, column) == ("nights", "state"):
                    db.executemany("UPDATE nights SET state = replace(state, ?, ?)", ids.items())


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
async def release(request, club, tmp_path):
    facts = json.loads((request.param / "facts.json").read_text())
    # Later, so that no new id can equal a stored one: a month, unless a daily and a night are under way.
    await club.wait(facts["seconds"] + 60 if "seconds" in facts else 30 * 24 * 3600)
    guild = club.guild = club.env.create_guild()
    club.channel = guild.create_text_channel("cards")
    facts["people"] = {old: club.person(name) for name, old in facts["people"].items()}
    facts["channels"] = {table["channel"]: guild.create_text_channel("old") for table in facts["tables"]}
    if night := facts.get("night"):
        club.env.backend.create_thread(club.channel.id, "old", club.services.user.id)
        (thread,) = club.channel.threads
        facts["channels"] |= {night["channel"]: club.channel, night["thread"]: thread}
    ids = {
        old: new.id for old, new in (facts["people"] | facts["channels"] | {facts["server"]: guild}).items()
    }
    database = Path(shutil.copy(request.param / "adut.sqlite", tmp_path / "released.db"))
    move_in(database, ids)
    club.settings = Settings(_env_file=None, ADUT_DATABASE=database, ADUT_PACE_SECONDS=0)
    await club.restart()
    return facts


def test_there_is_a_release_to_check():
    assert RELEASES


@pytest.mark.usefixtures("backstage")  # or the other tables' reminders are waited for in real time
async def test_every_table_goes_on_from_its_old_button_to_a_final_score(club, release):
    for table in release["tables"]:
        channel = release["channels"][table["channel"]]
        before = stored(club, channel)
        assert ([len(deal.moves) for deal in before.match.log] if before.match else []) == table["moves"]
        assert (before.match and list(before.match.totals)) == table["totals"]
        await tap_id(release["people"][table["mover"]].at(channel), table["button"])
        assert stored(club, channel).authors != before.authors, table["name"]

        seated = [person.at(channel) for person in club.people if before.seat_of(person.id) is not None]
        await club.play(seated)
        assert club.table(channel).is_final
        await club.wait(1)  # The bot's budget of requests refills only as time passes.


async def test_finished_games_standings_and_settings_are_all_there(club, release):
    north, _, south = players = club.people[:3]
    for game in release["finished"]:
        await tap_id(north, game["button"])
        shown = re.findall(r"^(?:[🥇🥈🥉]|\d\.)\s(.+) · (−?\d+) points?$", north.last.text, re.MULTILINE)
        totals = {name: int(total.replace("−", "-")) for name, total in shown}
        assert sorted(totals.values()) == sorted(game["totals"])
        by_seat = [totals.get(name) for name in ("**You**", *(person.name for person in players[1:]))]
        assert all(total in (None, stored) for total, stored in zip(by_seat, game["totals"], strict=False))
    await north.slash("leaderboard", game="rikiki", period="all_time")
    board = Screen(north.channel.history(viewer=north.member)[-1])
    assert all(person.name in board.text for person in players)
    assert club.services.preferences.of(south.id).language == "de"


@pytest.mark.parametrize("release", RELEASES[1:], indirect=True, ids=lambda path: path.name)
async def test_a_daily_goes_on_from_its_old_button_to_its_result(club, release):
    player = release["people"][release["daily"]["player"]]
    await tap_id(player, release["daily"]["button"])
    assert "⚠️" not in Screen(club.channel.history()[-1]).text
    assert "total is best" not in (await open_daily(player)).text
    assert "Par" in sheet_on((await finish(player))[-1])


@pytest.mark.parametrize("release", RELEASES[1:], indirect=True, ids=lambda path: path.name)
async def test_a_night_goes_on_to_its_podium(club, release, evening):
    await tap_id(club.people[3], release["night"]["button"])
    assert club.people[3].last.labels == ["End early"]
    for _ in range(2):
        (table,) = evening.tables()
        assert {seat.user_id for seat in table.seats} == {person.id for person in club.people[:3]}
        await evening.finish()
        await club.wait(60)
    assert "🏆" in evening.message.first_line


@pytest.mark.parametrize("release", RELEASES[2:], indirect=True, ids=lambda path: path.name)
async def test_a_score_pad_goes_on_from_its_old_button_to_its_standings(club, release):
    scorer = release["people"][release["pad"]["scorer"]]
    await tap_id(scorer, release["pad"]["button"])
    pad = OpenPad(scorer, lambda: [Screen(one) for one in club.channel.history(viewer=scorer.member)])
    await pad.tap(scorer.name, "Fold", "Fold", "Ordinary", scorer.name, "Fold", "Fold")
    assert f"🥇 {scorer.name} · −1 point" in pad.screen.text
    assert "Guest · 11 points" in pad.screen.text
