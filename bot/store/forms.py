"""Each person's rating and streak after each game, and their rebuilding after a void.

A rebuild moves a stored mark through the server's games, a piece at a time. A game that finishes meanwhile is
rated from forms that may be out of date, and again when the mark reaches it.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

from bot.standings.form import Finish, Finisher, Form, FormAfter

ALL_TIME = 0
"""In place of a week's number."""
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
    before: dict[int, Form]
    finishes: list[Finish]


def before(
    db: Connection, game: str, player_ids: Iterable[int], game_id: int = _AFTER_EVERY_GAME
) -> dict[int, Form]:
    query = """SELECT mu, sigma, streak, best_streak FROM forms
               WHERE player_id = ? AND game = ? AND game_id < ? ORDER BY game_id DESC LIMIT 1"""
    rows = {player_id: db.execute(query, (player_id, game, game_id)).fetchone() for player_id in player_ids}
    return {player_id: Form(*row) for player_id, row in rows.items() if row}


def save(db: Connection, guild_id: int, game: str, history: Sequence[FormAfter]) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO forms VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (player_id, game, game_id, *form, form.rating if ranked else None)
            for player_id, game_id, form, ranked in history
        ],
    )
    _show_latest_ratings(db, guild_id, game, {after.player_id for after in history if after.ranked})


def strike(db: Connection, guild_id: int, game: str, game_id: int, player_ids: Sequence[int]) -> None:
    db.executemany(
        "DELETE FROM forms WHERE player_id = ? AND game = ? AND game_id = ?",
        [(player_id, game, game_id) for player_id in player_ids],
    )
    _show_latest_ratings(db, guild_id, game, player_ids)
    db.execute(
        """INSERT INTO rebuilds VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET
               next_game_id = min(next_game_id, excluded.next_game_id), voids = voids + 1""",
        (guild_id, game, game_id),
    )


def is_rebuilding(db: Connection, guild_id: int, game: str) -> bool:
    query = "SELECT 1 FROM rebuilds WHERE guild_id = ? AND game = ?"
    return db.execute(query, (guild_id, game)).fetchone() is not None


def next_piece(db: Connection) -> Piece | None:
    # The latest first, so that a short rebuild does not wait for a long one.
    row = db.execute("SELECT * FROM rebuilds ORDER BY next_game_id DESC LIMIT 1").fetchone()
    if row is None:
        return None
    rebuild = Rebuild(*row)
    rows = db.execute(
        f"""SELECT id, ranked, player_id, place, place = 1 AND NOT quit
            FROM (SELECT id, ranked {_STILL_TO_REPLAY} ORDER BY id LIMIT ?)
            CROSS JOIN placings ON game_id = id WHERE player_id IS NOT NULL ORDER BY id, seat""",
        (*rebuild[:3], GAMES_A_PIECE),
    ).fetchall()
    finishes = [
        Finish(game_id, ranked, tuple(Finisher(*seat[2:]) for seat in seats))
        for (game_id, ranked), seats in groupby(rows, lambda seat: seat[:2])
    ]
    return Piece(
        rebuild, before(db, rebuild.game, {seat[2] for seat in rows}, rebuild.next_game_id), finishes
    )


def save_piece(db: Connection, rebuild: Rebuild, history: Sequence[FormAfter]) -> None:
    """Drops the piece if a void or a purge has come between."""
    league = rebuild[:2]
    if db.execute("SELECT * FROM rebuilds WHERE guild_id = ? AND game = ?", league).fetchone() != rebuild:
        return
    save(db, *league, history)
    next_game_id = history[-1].game_id + 1 if history else rebuild.next_game_id
    if db.execute(f"SELECT 1 {_STILL_TO_REPLAY} LIMIT 1", (*league, next_game_id)).fetchone():
        db.execute(
            "UPDATE rebuilds SET next_game_id = ? WHERE guild_id = ? AND game = ?", (next_game_id, *league)
        )
    else:
        db.execute("DELETE FROM rebuilds WHERE guild_id = ? AND game = ?", league)


def _show_latest_ratings(db: Connection, guild_id: int, game: str, player_ids: Iterable[int]) -> None:
    db.executemany(
        """UPDATE totals SET rating = (
               SELECT rating FROM forms INDEXED BY forms_rated
               WHERE player_id = ?4 AND game = ?3 AND rating IS NOT NULL ORDER BY game_id DESC LIMIT 1)
           WHERE guild_id = ?1 AND week = ?2 AND game = ?3 AND counts_as = 'ranked' AND player_id = ?4""",
        [(guild_id, ALL_TIME, game, player_id) for player_id in player_ids],
    )
