"""Three weeks of results, so that the league has something to show. Computers play every game."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.clock import DAY, HOUR
from bot.engine.computer import Level, choose
from bot.engine.game import Game
from bot.games.registry import GAMES
from bot.store.connection import Connection
from bot.store.tables import save
from bot.tables import lobby, play
from bot.tables.table import Author, Place, Seat, Setup, Table

LEVELS = {
    "Sample A": Level.NORMAL,
    "Sample B": Level.NORMAL,
    "Sample C": Level.NORMAL,
    "Sample D": Level.EASY,
    "Sample E": Level.EASY,
}
DAYS = 21
_MOVE_SECONDS = 5


async def store_samples(db: Connection, place: Place, players: Sequence[Seat], now: float) -> None:
    """Stores a game of each kind a day, as a table of people would store it."""
    rng, setups = random.Random(0), [_shortest(game) for game in GAMES.values()]
    for day in range(DAYS):
        for number, setup in enumerate(setups):
            opened = now - (DAYS - 1 - day) * DAY - (len(setups) + 1 - number) * HOUR
            seats = tuple(rng.sample(players, rng.choice((3, 4))))
            table = Table(1 + day * len(setups) + number, place, setup, seats, opened)
            await save(db, None, table, opened)
            played = lobby.start(table, opened, seats[0].user_id or 0)
            while not played.ending:
                # However long it runs, it ends in the past.
                played = move_for_anyone(played, min(played.since + _MOVE_SECONDS, opened + HOUR), rng)
            await save(db, table, played, played.since)


def _shortest(game: Game[Any, Any]) -> Setup:
    presets = [preset.rules for preset in game.presets.values()]
    return Setup(game, min(presets, key=partial(game.expected_moves, players=4)))


def move_for_anyone(table: Table, now: float, rng: random.Random) -> Table:
    """Makes the next move by rule of thumb, as if the seat's owner had made it."""
    match = table.running_match()
    if forced := match.forced():
        return play.apply(table, now, *forced, Author.FORCED)
    seat = match.to_move()[0]
    level = LEVELS.get(table.seats[seat].name, Level.NORMAL)
    author = table.seats[seat].author if table.seats[seat].is_person else Author.COMPUTER
    return play.apply(table, now, seat, choose(match.view(seat), level, rng.getrandbits(32)), author)
