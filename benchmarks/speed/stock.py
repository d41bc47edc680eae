"""A database with games under way, as a bot that has been up for a while would have."""

import contextlib
import random
import sqlite3
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

from benchmarks.speed.crowd import Crowd, Message, Room
from bot.computer.advice import Level
from bot.computer.players import choose
from bot.games import shuffle
from bot.games.match import Match
from bot.games.registry import GAMES
from bot.store import posts, schema, tables
from bot.tables import play
from bot.tables.table import Author, Place, Seat, Setup, Table

_DIFFERENT_GAMES = 40


def people_of(room: Room) -> list[int]:
    return [room.channel_id * 10 + seat for seat in range(4)]


@cache
def _whole_game(number: int) -> list[Table]:
    """A traditional four-player game, before each of its moves and at its end."""
    rng = random.Random(number)
    game = GAMES["rikiki" if number % 2 else "raub"]
    setup, secret = Setup(game, game.rules_model()), rng.randbytes(shuffle.SECRET_BYTES)
    match = shuffle.deal_next(Match.new(game, setup.rules, 4, shuffle.first_dealer(secret, 4)), secret)
    table = Table(0, Place(0, 0), setup, (Seat(True),) * 4, 0, 1, 0, secret, match, ((),))
    states = []
    while not table.ending:
        states.append(table)
        seat = table.match.to_move()[0]
        seat, move = table.match.forced() or (seat, choose(table.match.view(seat), Level.NORMAL, 0))
        table = play.apply(table, 0, seat, move, Author.PERSON)
    return [*states, table]


def _open_in(db: sqlite3.Connection, room: Room, game: Table, table_id: int, now: float) -> Table:
    seats = tuple(Seat(True, user, f"Player {user % 1000}") for user in people_of(room))
    place = Place(room.guild_id, room.channel_id)
    table = replace(game, id=table_id, place=place, seats=seats, since=now, started_at=now)
    lobby = Table(table_id, place, table.setup, seats, now)
    tables.save(db, None, lobby, now)
    tables.save(db, lobby, table, now)
    return table


def stock(database: Path, crowd: Crowd) -> list[int]:
    """Half Raub and half Rikiki, each at a random move of its game. Returns the tables' ids."""
    rng, now = random.Random(0), time.time()
    ids = []
    with contextlib.closing(schema.open_for_writing(database)) as db:
        db.execute("BEGIN")
        for number, room in enumerate(crowd.rooms):
            game = rng.choice(_whole_game(number % _DIFFERENT_GAMES)[:-1])
            table = _open_in(db, room, game, rng.getrandbits(62), now)
            room.table = Message(crowd.snowflake(), is_private=False)
            posts.save(db, posts.Post(table.id, "table", 0, room.channel_id, int(room.table.id)))
            ids.append(table.id)
        db.execute("COMMIT")
    return ids


def add_history(database: Path, rooms: list[Room], games: int) -> None:
    """Finished games of the same people, stored as the bot stores them."""
    rng, an_hour_ago = random.Random(1), time.time() - 3600
    with contextlib.closing(schema.open_for_writing(database)) as db:
        db.execute("BEGIN")
        for number in range(games):
            game = _whole_game(rng.randrange(_DIFFERENT_GAMES))[-1]
            _open_in(db, rooms[number % len(rooms)], game, rng.getrandbits(62), an_hour_ago)
        db.execute("COMMIT")
