"""The sample players' attempts at the daily, so that its boards and their streaks have something to show."""

import hashlib
import random
from collections.abc import Sequence
from datetime import UTC

from bot.demo.samples import LEVELS
from bot.engine.computer import choose
from bot.engine.daily import deals_of
from bot.store.connection import Connection
from bot.tables.table import Place, Seat
from cogs.daily.model.attempt import Attempt, Daily
from cogs.daily.model.boards import Day
from cogs.daily.store import attempts as store

# Computers of one level would all score the same.
_WHIMS = 0.15


async def store_daily_samples(db: Connection, place: Place, players: Sequence[Seat], now: float) -> None:
    """Stores every game's daily from last Sunday until today, so that the weekly post has some too."""
    rng, today = random.Random(0), Day.at(now, UTC)
    for number in range(today.week.plus(-1).sunday.toordinal(), today.number + 1):
        day = Day(number, UTC)
        played_at = min(now, day.at_hour(12))
        for game in db.games.values():
            secret = hashlib.sha256(f"{number}/{game.name}".encode()).digest()
            fresh = Attempt.begin(await store.add(db, Daily(game, number, deals_of(game), secret)))
            for player in players:
                await store.begin(db, player.user_id or 0, fresh, played_at)
                await store.save(db, player.user_id or 0, fresh, _played(fresh, player, rng), played_at)
                await store.enter(db, place, player, day, game.name, played_at)


def _played(attempt: Attempt, player: Seat, rng: random.Random) -> Attempt:
    while not attempt.finished:
        view = attempt.view
        usual = choose(view, LEVELS[player.name], rng.getrandbits(32))
        attempt = attempt.apply(rng.choice(view.legal) if rng.random() < _WHIMS else usual)
    return attempt
