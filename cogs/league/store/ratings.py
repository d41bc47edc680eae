"""Each person's rating and streak after each game, and their rebuilding after a void or an upgrade.

The SQL table is called `forms`. A rebuild moves a stored mark through the server's games, a piece at a
time. A game that finishes meanwhile is rated from figures that may be out of date, and again when the mark
reaches it.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.store.connection import Connection
from cogs.league.model.ratings import Finish, Finisher, Rating, RatingAfter
from cogs.league.store.totals import ALL_TIME

GAMES_A_PIECE = 15
_AFTER_EVERY_GAME = 2**63 - 1
_STILL_TO_REPLAY = """FROM games INDEXED BY games_by_server
                      WHERE guild_id = ? AND game = ? AND id >= ? AND counts_as IS NOT NULL"""


class Rebuild(NamedTuple):
    guild_id: int
    game: str
    next_game_id: int
    voids: int


class Piece(NamedTuple):
    rebuild: Rebuild
    before: dict[int, Rating]
    finishes: list[Finish]


async def before(
    db: Connection, game: str, player_ids: Iterable[int], game_id: int = _AFTER_EVERY_GAME
) -> dict[int, Rating]:
    rows = await db.rows(
        """SELECT player_id, mu, sigma, streak, best_streak FROM json_each(?1) AS asked
           CROSS JOIN forms ON player_id = asked.value AND game = ?2 AND game_id = (
               SELECT max(game_id) FROM forms
               WHERE player_id = asked.value AND game = ?2 AND game_id < ?3)""",
        (json.dumps(list(player_ids)), game, game_id),
    )
    return {player_id: Rating(*rating) for player_id, *rating in rows}


async def save(db: Connection, guild_id: int, game: str, history: Sequence[RatingAfter]) -> None:
    await db.run_many(
        "INSERT OR REPLACE INTO forms VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (player_id, game, game_id, *rating, rating.shown if ranked else None)
            for player_id, game_id, rating, ranked in history
        ],
    )
    await _show_latest_ratings(db, guild_id, game, {after.player_id for after in history if after.ranked})


async def strike(db: Connection, guild_id: int, game: str, game_id: int, player_ids: Sequence[int]) -> None:
    await db.run_many(
        "DELETE FROM forms WHERE player_id = ? AND game = ? AND game_id = ?",
        [(player_id, game, game_id) for player_id in player_ids],
    )
    await _show_latest_ratings(db, guild_id, game, player_ids)
    await db.run(
        """INSERT INTO rebuilds VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET
               next_game_id = min(next_game_id, excluded.next_game_id), voids = voids + 1""",
        (guild_id, game, game_id),
    )


async def is_rebuilding(db: Connection, guild_id: int, game: str) -> bool:
    query = "SELECT 1 FROM rebuilds WHERE guild_id = ? AND game = ?"
    return await db.row(query, (guild_id, game)) is not None


async def next_piece(db: Connection) -> Piece | None:
    # The latest goes first, so that a short rebuild does not wait for a long one.
    row = await db.row("SELECT * FROM rebuilds ORDER BY next_game_id DESC LIMIT 1")
    if row is None:
        return None
    rebuild = Rebuild(*row)
    rows = await db.rows(
        f"""SELECT id, ranked, player_id, place, place = 1 AND NOT quit
            FROM (SELECT id, ranked {_STILL_TO_REPLAY} ORDER BY id LIMIT ?)
            CROSS JOIN placings ON game_id = id WHERE player_id IS NOT NULL ORDER BY id, seat""",
        (*rebuild[:3], GAMES_A_PIECE),
    )
    finishes = [
        Finish(game_id, ranked, tuple(Finisher(*seat[2:]) for seat in seats))
        for (game_id, ranked), seats in groupby(rows, lambda seat: seat[:2])
    ]
    return Piece(
        rebuild, await before(db, rebuild.game, {seat[2] for seat in rows}, rebuild.next_game_id), finishes
    )


async def save_piece(db: Connection, rebuild: Rebuild, history: Sequence[RatingAfter]) -> None:
    """Drops the piece if a void or a purge has come between."""
    league = rebuild[:2]
    if await db.row("SELECT * FROM rebuilds WHERE guild_id = ? AND game = ?", league) != rebuild:
        return
    await save(db, *league, history)
    next_game_id = history[-1].game_id + 1 if history else rebuild.next_game_id
    if await db.row(f"SELECT 1 {_STILL_TO_REPLAY} LIMIT 1", (*league, next_game_id)):
        await db.run(
            "UPDATE rebuilds SET next_game_id = ? WHERE guild_id = ? AND game = ?", (next_game_id, *league)
        )
    else:
        await db.run("DELETE FROM rebuilds WHERE guild_id = ? AND game = ?", league)


async def _show_latest_ratings(db: Connection, guild_id: int, game: str, player_ids: Iterable[int]) -> None:
    await db.run_many(
        """UPDATE totals SET rating = (
               SELECT rating FROM forms INDEXED BY forms_rated
               WHERE player_id = ?4 AND game = ?3 AND rating IS NOT NULL ORDER BY game_id DESC LIMIT 1)
           WHERE guild_id = ?1 AND span = ?2 AND game = ?3 AND counts_as = 'ranked' AND player_id = ?4""",
        [(guild_id, ALL_TIME, game, player_id) for player_id in player_ids],
    )
