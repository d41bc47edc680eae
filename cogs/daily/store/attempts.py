"""Each day's deals, people's attempts at them, and the servers in which those count."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import Any

import orjson

from bot.engine.daily import DailyDeal
from bot.engine.game import Game
from bot.engine.notation import parse_seat_move, write_seat_moves
from bot.store.connection import Connection
from bot.tables.table import Place, Seat
from cogs.daily.model.attempt import SEAT, Attempt, Daily, Scores
from cogs.daily.model.boards import GRACE_SECONDS, Day, streak
from cogs.daily.store import personal_data

# A late weekly post looks two weeks back.
DAYS_KEPT = 21
_ATTEMPT = "user_id = ? AND day = ? AND game = ?"


async def find(db: Connection, day: int, game: str) -> Daily | None:
    row = await db.row("SELECT deals, secret FROM dailies WHERE day = ? AND game = ?", (day, game))
    return _daily(db.games[game], day, *row) if row else None


async def add(db: Connection, daily: Daily) -> Daily:
    """Returns the one that stands, which is another if somebody was quicker. The oldest days make way."""
    deals = _json(
        [(one.rules.model_dump(), one.players, one.dealer, *one.barred_verbs) for one in daily.deals]
    )
    await db.run(
        "INSERT OR IGNORE INTO dailies VALUES (?, ?, ?, ?, NULL)",
        (daily.day, daily.game.name, deals, daily.secret),
    )
    await db.run("DELETE FROM dailies WHERE day <= ?", (daily.day - DAYS_KEPT,))
    await personal_data.forget_closed_days(db, daily.day)
    return await find(db, daily.day, daily.game.name) or daily


async def par(db: Connection, daily: Daily) -> Scores | None:
    stored = await db.value(
        "SELECT par FROM dailies WHERE day = ? AND game = ?", (daily.day, daily.game.name)
    )
    return tuple(orjson.loads(stored)) if stored else None


async def save_par(db: Connection, daily: Daily, scores: Sequence[int]) -> None:
    await db.run(
        "UPDATE dailies SET par = ? WHERE day = ? AND game = ?", (_json(scores), daily.day, daily.game.name)
    )


async def attempt(db: Connection, user_id: int, day: int, game: str) -> Attempt | None:
    row = await db.row(
        f"""SELECT log, results, deals, secret FROM daily_attempts JOIN dailies USING (day, game)
            WHERE {_ATTEMPT}""",
        (user_id, day, game),
    )
    if row is None:
        return None
    daily = _daily(db.games[game], day, *row[2:])
    log = [tuple(parse_seat_move(daily.game, move) for move in deal) for deal in orjson.loads(row[0])]
    return Attempt.resume(daily, log, [tuple(scores) for scores in orjson.loads(row[1])])


async def wanted(db: Connection, user_id: int, day: int, game: str | None) -> Attempt | str | None:
    """Returns their attempt or, if they have yet to begin it, its game.

    Without a game, it is the one that they can come back to, or else their latest. A newcomer has none.
    """
    name = game or await db.value(
        """SELECT game FROM daily_attempts WHERE user_id = :user
           ORDER BY day = :day AND total IS NULL DESC, day = :day DESC, started_at DESC, rowid DESC
           LIMIT 1""",
        {"user": user_id, "day": day},
    )
    return (await attempt(db, user_id, day, name) or name) if name else None


async def unfinished(db: Connection, user_id: int, day: int, game: str | None) -> Attempt | None:
    """Returns their latest unfinished attempt of that day, unless they have begun its game's next daily."""
    name = await db.value(
        """SELECT game FROM daily_attempts
           WHERE user_id = :user AND day = :day AND total IS NULL AND game = coalesce(:game, game)
               AND game NOT IN (SELECT game FROM daily_attempts WHERE user_id = :user AND day = :day + 1)
           ORDER BY started_at DESC, rowid DESC LIMIT 1""",
        {"user": user_id, "day": day, "game": game},
    )
    return await attempt(db, user_id, day, name) if name else None


async def finished_games(db: Connection, user_id: int, day: int) -> set[str]:
    query = "SELECT game FROM daily_attempts WHERE user_id = ? AND day = ? AND total IS NOT NULL"
    return {game for (game,) in await db.rows(query, (user_id, day))}


async def begin(db: Connection, user_id: int, fresh: Attempt, now: float) -> bool:
    """Stores a new attempt, unless one is there already. Returns False if they had one and deleted it."""
    if await personal_data.is_used(db, user_id, fresh.daily):
        return False
    db.queue(
        "INSERT OR IGNORE INTO daily_attempts VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
        (*_key(user_id, fresh.daily), now, *_progress(fresh)),
    )
    return True


async def enter(db: Connection, place: Place, person: Seat, day: Day, game: str | None, now: float) -> bool:
    """Makes that day's attempt count in this server; without a game, all of that day's.

    Returns whether one of them is finished, and so on the board.
    """
    totals = await db.rows(
        """INSERT INTO daily_entries
           SELECT :guild_id, game, day, user_id, :name, :channel_id, :parent_id, :language, :end,
                  total, iif(total IS NULL, NULL, :now), 0
           FROM daily_attempts WHERE user_id = :user AND day = :day AND game = coalesce(:game, game)
           ON CONFLICT DO UPDATE SET name = excluded.name, closes_at = excluded.closes_at,
               total = excluded.total, counted_at = coalesce(counted_at, excluded.counted_at)
           RETURNING total""",
        place._asdict()
        | {"user": person.user_id, "name": person.name, "language": person.language}
        | {"day": day.number, "end": day.end, "game": game, "now": now},
    )
    if totals:
        asked = (person.user_id, place.guild_id, now)
        db.queue("INSERT OR REPLACE INTO daily_last_servers VALUES (?, ?, ?)", asked)
    return any(total is not None for (total,) in totals)


async def save(db: Connection, user_id: int, before: Attempt, after: Attempt, now: float) -> list[int] | None:
    """Returns the servers whose boards it has just reached, or None if another move got in first."""
    key, total = _key(user_id, after.daily), sum(after.scores)
    move = f"UPDATE daily_attempts SET decision = ?, log = ?, results = ? WHERE {_ATTEMPT} AND decision = ?"
    if not await db.run(move, (*_progress(after), *key, before.decision)):
        return None
    if not after.finished:
        return []
    days = await streak_on(db, user_id, after.daily.day)
    await db.run(f"UPDATE daily_attempts SET total = ?, streak = ? WHERE {_ATTEMPT}", (total, days, *key))
    counted = await db.rows(
        f"""UPDATE daily_entries SET total = ?, counted_at = ? WHERE {_ATTEMPT} AND closes_at > ?
            RETURNING guild_id""",
        (total, now, *key, now - GRACE_SECONDS),
    )
    return [guild_id for (guild_id,) in counted]


async def streak_on(db: Connection, user_id: int, day: int) -> int:
    rows = await db.rows(
        "SELECT day, max(streak) FROM daily_attempts WHERE user_id = ? AND streak GROUP BY day", (user_id,)
    )
    return streak(dict(rows), day)


async def mark_shared(db: Connection, guild_id: int, user_id: int, daily: Daily, is_shared: bool) -> bool:
    """Returns whether the mark changed."""
    query = f"UPDATE daily_entries SET is_shared = ? WHERE guild_id = ? AND {_ATTEMPT} AND is_shared != ?"
    return await db.run(query, (is_shared, guild_id, *_key(user_id, daily), is_shared)) > 0


async def export(db: Connection, user_id: int) -> list[dict[str, Any]]:
    """Exports only their own moves: the computers' secret bids would give away a deal still being played."""
    attempts = await db.rows(
        "SELECT day, game, log, results, streak FROM daily_attempts WHERE user_id = ? ORDER BY day, game",
        (user_id,),
    )
    entries = await db.rows(
        "SELECT day, game, guild_id, channel_id, name, language FROM daily_entries WHERE user_id = ?",
        (user_id,),
    )
    deleted = [
        {"day": date.fromordinal(day).isoformat(), "game": game, "deleted": True}
        for day, game in await personal_data.used(db, user_id)
    ]
    kept = [
        {
            "day": date.fromordinal(day).isoformat(),
            "game": game,
            "moves": [[move for move in deal if move.startswith(f"{SEAT} ")] for deal in orjson.loads(log)],
            "scores": [scores[SEAT] for scores in orjson.loads(results)],
            "streak": days,
            "boards": [
                {"server_id": str(guild), "channel_id": str(channel), "name": name, "language": language}
                for *of, guild, channel, name, language in entries
                if of == [day, game]
            ],
        }
        for day, game, log, results, days in attempts
    ]
    return [*deleted, *kept]


@lru_cache(maxsize=32)
def _daily(game: Game[Any, Any], day: int, deals: str, secret: bytes) -> Daily:
    read = [
        DailyDeal(game.rules_model.model_validate(rules), players, dealer, tuple(barred))
        for rules, players, dealer, *barred in orjson.loads(deals)
    ]
    return Daily(game, day, tuple(read), secret)


def _key(user_id: int, daily: Daily) -> tuple[int, int, str]:
    return user_id, daily.day, daily.game.name


def _progress(made: Attempt) -> tuple[int, str, str]:
    return made.decision, _json(list(map(write_seat_moves, made.log))), _json(made.results)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
