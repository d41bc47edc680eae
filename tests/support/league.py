"""Made-up results stored the normal way, and their sums, worked out without the bot's code."""

import itertools
import math
import re
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import discord

from bot.features import keepers
from bot.games.registry import GAMES
from bot.store import schema, tables
from bot.store.connection import Connection
from bot.tables import lobby
from bot.tables.results import Placing, Result
from bot.tables.table import COMPUTER, Ending, Place, Seat, Setup, Table
from tests.support.store import finish

SARAJEVO = ZoneInfo("Europe/Sarajevo")
_ROW = re.compile(
    r"^(?:([🥇🥈🥉])|(\d+)\.)\s(?:\*\*)?(.+?)(?:\*\* \(you\))?"
    r" · (?:rating\s)?([+−]?\d*)(½?)(?:\spoints?|\?)?$",
    re.MULTILINE,
)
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


async def store_game(db, place, ended_at, places, game="raub", language="en", ranked=True, all_left=False):
    """`places` maps (user id, name) to a place. Computers fill the table, and come second."""
    people = [Seat(True, user_id, name) for user_id, name in places]
    computers = max(0, GAMES[game].players[0] - len(people))
    setup = Setup(GAMES[game], GAMES[game].rules_model(), language=language)
    opened = Table(next(_table_ids), place, setup, (*people, *[COMPUTER] * computers), ended_at)
    placings = [Placing(True, 0, taken, all_left) for taken in places.values()]
    ranked = ranked and len(people) > 1
    result = Result((*placings, *[Placing(False, 0, 2, False)] * computers), True, ranked)
    ended = replace(lobby.start(opened, ended_at, people[0].user_id), ending=Ending.VOTE, result=result)
    await tables.save(db, None, opened, ended_at)
    await tables.save(db, opened, ended, ended_at)
    return Played(opened.id, game, ended_at, {name: taken for (_, name), taken in places.items()}, ranked)


def seed(club, when, *people, channel=None, parent=None, guild=None, places=None, **details):
    """A game behind the running bot's back, with the people in finishing order. A restart finds it."""
    place = Place((guild or club.guild).id, (channel or club.channel).id, parent and parent.id)
    places = {
        (person.id, person.name): taken
        for taken, person in zip(places or itertools.count(1), people, strict=False)
    }

    async def store():
        async with schema.connect(club.settings.database) as raw:
            await raw.executescript("PRAGMA synchronous = OFF; PRAGMA foreign_keys = ON")
            return await store_game(Connection(raw, GAMES, keepers()), place, moment(when), places, **details)

    return finish(store())


def points_of(games):
    points = Counter()
    for game in games:
        for (name, place), (_, other) in itertools.permutations(game.places.items(), 2):
            if game.ranked:
                points[name] += (place < other) + (place == other) / 2
    return dict(points)


def ratings_of(games):
    """Weng and Lin's Bradley–Terry update, averaged over a person's rivals."""
    beta, tau, ratings = 25 / 6, 25 / 300, {}
    for game in games:
        before = {name: ratings.get(name, (25, (25 / 3) ** 2)) for name in game.places if game.ranked}
        for name, (mu, variance) in before.items():
            own, gains, variances = variance + tau**2, [], []
            for rival in before.keys() - {name}:
                c = math.sqrt(own + before[rival][1] + tau**2 + 2 * beta**2)
                chance = 1 / (1 + math.exp((before[rival][0] - mu) / c))
                ahead = game.places[rival] - game.places[name]
                gains.append(own / c * ((ahead > 0) + (ahead == 0) / 2 - chance))
                variances.append(own * (own / c**2) ** 1.5 * chance * (1 - chance))
            ratings[name] = mu + sum(gains) / len(gains), variance + (tau**2 - sum(variances)) / len(gains)
    return {name: round(1000 + 20 * mu) for name, (mu, _) in ratings.items()}


def in_month(games, month, zone):
    """`month` is like 2026-01."""
    return [
        game for game in games if datetime.fromtimestamp(game.ended_at, zone).isoformat().startswith(month)
    ]


def in_week(games, monday, zone):
    """`monday` is a date."""
    return [
        game for game in games if 0 <= (datetime.fromtimestamp(game.ended_at, zone).date() - monday).days < 7
    ]


def rows_on(screen):
    """Yields each row of a board as its place, its name, and its points or rating."""
    for medal, place, name, whole, half in _ROW.findall(screen.text):
        score = int(whole.replace("−", "-") or 0) + 0.5 * bool(half)
        yield int(place or "🥇🥈🥉".index(medal) + 1), name, score


def scores_on(screen):
    return {name: score for _, name, score in rows_on(screen)}


def medals_on(post):
    """The places that a weekly post gives, by name."""
    steps = re.findall(r"([🥇🥈🥉])\s(.+?)(?= · |$)", post.text, re.MULTILINE)
    return {name: "🥇🥈🥉".index(medal) + 1 for medal, names in steps for name in re.split(", | and ", names)}


def weekly_posts(club, channel=None):
    return [screen for screen in club.public(channel) if screen.doing("weekly_board")]


async def wait_until(club, when, zone="UTC"):
    await club.wait(moment(when, zone) - club.env.now().timestamp())


def manager(club, name="Manager"):
    role = club.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    return club.person(name, roles=[role])


async def ask_to_void(boss, skip=0):
    await boss.slash("setup")
    await boss.tap("Void a game", boss.last)
    (menu,) = boss.last.selects
    await boss.member.select(boss.last.message, [menu["options"][skip]["value"]], custom_id=menu["custom_id"])


async def void_latest(boss, skip=0):
    await ask_to_void(boss, skip)
    await boss.tap("Void it", boss.last)


async def attachment(person):
    """The name and contents of the file in their newest private message."""
    (file,) = person.last.message.attachments
    with person.club.env.time_context():
        return file.filename, await file.read()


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
