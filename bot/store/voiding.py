"""The games that a server's managers can void."""

from sqlite3 import Connection
from typing import NamedTuple

GAMES_A_PAGE = 25


class Voidable(NamedTuple):
    table_id: int
    game: str
    ended_at: float
    names: list[str | None]
    """Of the people, the best placed first. None for one who deleted their data."""


def voidable(db: Connection, guild_id: int, page: int) -> tuple[list[Voidable], bool]:
    """A page of them, the latest first, and whether there are older ones."""
    rows = db.execute(
        """SELECT id, table_id, game, ended_at FROM games WHERE guild_id = ? AND counts_as IS NOT NULL
           ORDER BY ended_at DESC LIMIT ? OFFSET ?""",
        (guild_id, GAMES_A_PAGE + 1, page * GAMES_A_PAGE),
    ).fetchall()
    return [_with_names(db, *row) for row in rows[:GAMES_A_PAGE]], len(rows) > GAMES_A_PAGE


def find(db: Connection, guild_id: int, table_id: int) -> Voidable | None:
    row = db.execute(
        """SELECT id, table_id, game, ended_at FROM games
           WHERE table_id = ? AND guild_id = ? AND counts_as IS NOT NULL""",
        (table_id, guild_id),
    ).fetchone()
    return _with_names(db, *row) if row else None


def _with_names(db: Connection, game_id: int, table_id: int, game: str, ended_at: float) -> Voidable:
    names = db.execute(
        """SELECT iif(user_id IS NULL, NULL, name) FROM placings JOIN players ON players.id = player_id
           WHERE game_id = ? ORDER BY place, seat""",
        (game_id,),
    )
    return Voidable(table_id, game, ended_at, [name for (name,) in names])
