"""A person's ended games in one server. Pages go by key, so the oldest is as quick as the newest."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.standings.results import Placing
from bot.tables.table import Seat

GAMES_A_PAGE = 6
NEWEST = 2**63 - 1


class Bookmark(NamedTuple):
    """A page of someone's history."""

    user_id: int
    start: int = NEWEST
    """It begins at the last game whose key is not above this."""


class Entry(NamedTuple):
    table_id: int
    game: str
    ended_at: float
    counted: bool
    placing: Placing
    others: list[Seat]


class Page(NamedTuple):
    bookmark: Bookmark
    name: str
    """As it was at their last game."""
    entries: list[Entry]
    newer: Bookmark | None = None
    older: Bookmark | None = None


def page(db: Connection, guild_id: int, bookmark: Bookmark) -> Page | None:
    """None if there are no games on it."""
    player = db.execute(
        "SELECT id, name FROM players WHERE guild_id = ? AND user_id = ?", (guild_id, bookmark.user_id)
    ).fetchone()
    if player is None:
        return None
    player_id, name = player
    rows = db.execute(
        """SELECT game_id, seat, table_id, game, ended_at, counted, total, place, quit
           FROM placings JOIN games ON id = game_id
           WHERE player_id = ? AND game_id <= ? ORDER BY game_id DESC LIMIT ?""",
        (player_id, bookmark.start, GAMES_A_PAGE + 1),
    ).fetchall()
    if not rows:
        return None
    later = db.execute(
        "SELECT game_id FROM placings WHERE player_id = ? AND game_id > ? ORDER BY game_id LIMIT ?",
        (player_id, bookmark.start, GAMES_A_PAGE),
    ).fetchall()
    shown = rows[:GAMES_A_PAGE]
    entries = [
        Entry(
            table_id, game, at, bool(counted), Placing(True, total, place, bool(left)), _others(db, key, seat)
        )
        for key, seat, table_id, game, at, counted, total, place, left in shown
    ]
    return Page(
        bookmark,
        name,
        entries,
        newer=bookmark._replace(start=later[-1][0]) if later else None,
        older=bookmark._replace(start=rows[-1][0]) if len(rows) > len(shown) else None,
    )


def _others(db: Connection, game_id: int, seat: int) -> list[Seat]:
    rows = db.execute(
        """SELECT player_id, user_id, name FROM placings LEFT JOIN players ON id = player_id
           WHERE game_id = ? AND seat != ? ORDER BY seat""",
        (game_id, seat),
    )
    return [Seat(player_id is not None, user_id, name or "") for player_id, user_id, name in rows]
