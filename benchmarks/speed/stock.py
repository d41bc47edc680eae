"""A database with games under way, as a bot that has been up for a while would have."""

import contextlib
import os
import random
import sqlite3
import subprocess
import sys
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

from benchmarks.speed.crowd import Crowd, Message, Room
from bot.engine import shuffle
from bot.engine.computer import Level, choose
from bot.engine.match import Match
from bot.features import keepers
from bot.games.registry import GAMES
from bot.preferences import HandBy, Preferences
from bot.store import published, schema, settings, tables
from bot.store.connection import Connection
from bot.tables import play
from bot.tables.posts import Post
from bot.tables.table import COMPUTER, Author, Place, Seat, Setup, Table, with_animals

_DIFFERENT_GAMES = 42
_STOCKING = """
import asyncio, pathlib
from benchmarks.speed.crowd import Crowd
from benchmarks.speed.stock import stock
crowd = Crowd({rooms}, {a_server})
asyncio.run(stock(pathlib.Path({database!r}), crowd, crowd.rooms))
"""


@cache
def _whole_game(number: int) -> list[Table]:
    """A traditional four-player game, before each of its moves and at its end."""
    rng = random.Random(number)
    game = list(GAMES.values())[number % len(GAMES)]
    setup, secret = Setup(game, game.rules_model(), level=Level.STRONG), rng.randbytes(shuffle.SECRET_BYTES)
    match = shuffle.deal_next(Match.new(game, setup.rules, 4, shuffle.first_dealer(secret, 4)), secret)
    table = Table(0, Place(0, 0), setup, (Seat(True),) * 4, 0, 1, 0, secret, match, ((),))
    states = []
    while not table.ending:
        states.append(table)
        seat = table.match.to_move()[0]
        seat, move = table.match.forced() or (seat, choose(table.match.view(seat), Level.NORMAL, 0))
        table = play.apply(table, 0, seat, move, Author.PERSON)
    return [*states, table]


async def _open_in(db: Connection, room: Room, game: Table, table_id: int, now: float) -> Table:
    people = [Seat(True, user, f"Player {user % 1000}") for user in room.people]
    seats = with_animals(people if len(people) == 4 else [people[0], COMPUTER, people[1], COMPUTER])
    place = Place(room.guild_id, room.channel_id)
    table = replace(game, id=table_id, place=place, seats=seats, since=now, started_at=now)
    lobby = Table(table_id, place, table.setup, seats, now)
    await tables.save(db, None, lobby, now)
    await tables.save(db, lobby, table, now)
    return table


def stock_from(checkout: Path, database: Path, crowd: Crowd, rooms: int) -> dict[int, int]:
    """Has a checkout stock the first rooms, as only it knows its database. Returns table ids by channel."""
    code = _STOCKING.format(rooms=rooms, a_server=crowd.a_server, database=str(database))
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    subprocess.run([sys.executable, "-c", code], cwd=checkout, env=environment, check=True)
    by_channel = {room.channel_id: room for room in crowd.rooms}
    query = "SELECT tables.channel_id, user_id, message_id FROM posts JOIN tables ON id = table_id"
    with contextlib.closing(sqlite3.connect(database)) as db:
        for channel_id, user, message_id in db.execute(query):
            message = Message(str(message_id), is_private=False, owner=user, dm_of=user)
            if user:
                by_channel[channel_id].panels[user] = message
            else:
                by_channel[channel_id].table = message
        return dict(db.execute("SELECT channel_id, id FROM tables"))


async def stock(database: Path, crowd: Crowd, rooms: list[Room]) -> None:
    """Every kind of game in turn, each at a random move."""
    rng, now = random.Random(0), time.time()
    async with schema.writing(database, GAMES, keepers()) as db:
        await db.run("BEGIN")
        for number, room in enumerate(rooms):
            game = rng.choice(_whole_game(number % _DIFFERENT_GAMES)[:-1])
            table = await _open_in(db, room, game, rng.getrandbits(62), now)
            await published.save_post(db, Post(table.id, "table", 0, room.channel_id, int(crowd.snowflake())))
            for user in room.by_dm:
                await settings.change(db, "preferences", Preferences, user, {"hand_by": HandBy.DM})
                await published.save_post(db, Post(table.id, "dm", user, user, int(crowd.snowflake())))
        await db.run("COMMIT")


async def add_history(database: Path, rooms: list[Room], games: int, age: float = 3600) -> None:
    """Finished games of the same people, stored as the bot stores them."""
    rng, then = random.Random(1), time.time() - age
    async with schema.writing(database, GAMES, keepers()) as db:
        await db.run("BEGIN")
        for number in range(games):
            game = _whole_game(rng.randrange(_DIFFERENT_GAMES))[-1]
            await _open_in(db, rooms[number % len(rooms)], game, rng.getrandbits(62), then)
        await db.run("COMMIT")
