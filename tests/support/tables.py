"""Tables made directly from the pure changes, for tests that need no Discord."""

import random
from dataclasses import replace

from bot.games.registry import GAMES
from bot.tables import lobby, play
from bot.tables.table import Author, Place, Presence, Seat, Setup, Table

NOW = 1_800_000_000.0


def new_lobby(game, names, language="en", **rules):
    seats = tuple(Seat(True, 10**18 + at, name) for at, name in enumerate(names))
    setup = Setup(GAMES[game], GAMES[game].rules_model(**rules), language=language)
    return Table(2**62, Place(10**18, 10**18 + 1), setup, seats, NOW)


def started(table):
    return lobby.start(table, NOW, table.seats[table.host].user_id)


def random_play(table, seed=0, moves=1500):
    """Yields the table before every move, and at its end if it gets there."""
    rng = random.Random(seed)
    for _ in range(moves):
        yield table
        if table.ending:
            return
        seat = rng.choice(table.match.to_move())
        table = play.apply(table, NOW, seat, rng.choice(table.match.legal(seat)), Author.PERSON)


def troubled(table):
    """With every remark that a table can carry at once."""
    seats = [seat._replace(missed=1) for seat in table.seats]
    seats[0] = seats[0]._replace(votes_to_end=True)
    seats[-1] = seats[-1]._replace(presence=Presence.AWAY)
    return replace(table, seats=tuple(seats), vote_lapses_at=NOW + 60, is_last_deal=True)
