"""Made-up results stored the normal way, and their sums, worked out without the bot's code."""

import itertools
import re
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import discord
from openskill.models import PlackettLuce

from bot.games.registry import GAMES
from bot.standings.results import Placing, Result
from bot.store import schema, tables
from bot.tables import lobby
from bot.tables.table import COMPUTER, Ending, Place, Seat, Setup, Table

SARAJEVO = ZoneInfo("Europe/Sarajevo")
_table_ids = itertools.count(1)


class Played(NamedTuple):
    table_id: int
    game: str
    ended_at: float
    places: dict
    """By name."""
    ranked: bool


def moment(text, zone="UTC"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(str(zone))).timestamp()


def store_game(db, place, ended_at, places, game="raub", language="en", ranked=True):
    """`places` maps (user id, name) to a place. Computers fill the table, and come second."""
    people = [Seat(True, user_id, name) for user_id, name in places]
    computers = max(0, GAMES[game].players[0] - len(people))
    setup = Setup(GAMES[game], GAMES[game].rules_model(), language=language)
    opened = Table(next(_table_ids), place, setup, (*people, *[COMPUTER] * computers), ended_at)
    placings = [Placing(True, 0, taken, False) for taken in places.values()]
    ranked = ranked and len(people) > 1
    result = Result((*placings, *[Placing(False, 0, 2, False)] * computers), True, ranked)
    ended = replace(lobby.start(opened, ended_at, people[0].user_id), ending=Ending.VOTE, result=result)
    tables.save(db, None, opened, ended_at)
    tables.save(db, opened, ended, ended_at)
    return Played(opened.id, game, ended_at, {name: taken for (_, name), taken in places.items()}, ranked)


def seed(club, when, *people, channel=None, parent=None, guild=None, **details):
    """A game behind the running bot's back, with the people in finishing order. A restart finds it."""
    place = Place((guild or club.guild).id, (channel or club.channel).id, parent and parent.id)
    places = {(person.id, person.name): taken for taken, person in enumerate(people, 1)}
    with closing(schema.connect(club.settings.database)) as db:
        db.execute("PRAGMA synchronous = OFF")
        return store_game(db, place, moment(when), places, **details)


def points_of(games):
    points = Counter()
    for game in games:
        for (name, place), (_, other) in itertools.permutations(game.places.items(), 2):
            if game.ranked:
                points[name] += (place < other) + (place == other) / 2
    return dict(points)


def ratings_of(games):
    model, ratings = PlackettLuce(), {}
    for game in games:
        if game.ranked:
            teams = [[ratings.get(name) or model.rating()] for name in game.places]
            rated = model.rate(teams, ranks=list(game.places.values()))
            ratings |= {name: team[0] for name, team in zip(game.places, rated, strict=True)}
    return {name: round(1000 + 20 * rating.mu) for name, rating in ratings.items()}


def in_week(games, monday, zone):
    """`monday` is a date."""
    return [
        game for game in games if 0 <= (datetime.fromtimestamp(game.ended_at, zone).date() - monday).days < 7
    ]


def scores_on(screen):
    rows = re.findall(r"` *(\d*)(½?)\??` \*\*\d+\. (.+?)\*\*", screen.text)
    return {name: int(whole or 0) + 0.5 * bool(half) for whole, half, name in rows}


def weekly_posts(club, channel=None):
    return [screen for screen in club.public(channel) if screen.doing("weekly_board")]


async def wait_until(club, when, zone="UTC"):
    await club.wait(moment(when, zone) - club.env.now().timestamp())


def manager(club, name="Manager"):
    role = club.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    return club.person(name, roles=[role])


async def pick_channels(person, *channels):
    (menu,) = [part for part in person.last.components if part["type"] == 8]
    result = await person.member.select(person.last.message, channels, custom_id=menu["custom_id"])
    assert result.acknowledged


def rows_in(path):
    with closing(sqlite3.connect(path)) as db:
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        counts = {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}
    return {
        name: count for name, count in counts.items() if count and name not in ("meta", "sqlite_sequence")
    }


def bytes_on_disk(path):
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*") if "shm" not in file.name)
