"""All that is stored about one person: handing it over, and erasing it."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.store.careers import careers

_GAMES_A_READ = 1000
_SCRUB_ATTEMPTS = 20


class Membership(NamedTuple):
    player_id: int
    guild_id: int
    name: str
    statistics: list[dict[str, Any]]


def memberships(db: Connection, user_id: int) -> list[Membership]:
    rows = db.execute("SELECT id, guild_id, name FROM players WHERE user_id = ?", (user_id,)).fetchall()
    return [
        Membership(player_id, guild_id, name, _statistics(db, guild_id, user_id))
        for player_id, guild_id, name in rows
    ]


def games_after(db: Connection, player_id: int, game_id: int) -> tuple[int, str] | None:
    """The id to go on from, and some of their games as JSON objects with commas between."""
    last_id, objects = db.execute(
        """SELECT max(game_id), group_concat(json_object(
                      'game', game, 'channel_id', CAST(channel_id AS TEXT),
                      'ended', strftime('%Y-%m-%dT%H:%M:%SZ', ended_at, 'unixepoch'), 'counts_as', counts_as,
                      'seat', seat, 'total', total, 'place', place, 'quit', json(iif(quit, 'true', 'false')),
                      'league_points', iif(counts_as IS NULL, 0, points), 'rating', rating), ',' || char(10))
           FROM (SELECT * FROM placings WHERE player_id = ? AND game_id > ? ORDER BY game_id LIMIT ?)
           CROSS JOIN games ON id = game_id LEFT JOIN forms USING (player_id, game, game_id)""",
        (player_id, game_id, _GAMES_A_READ),
    ).fetchone()
    return (last_id, objects) if objects else None


def erase(db: Connection, user_id: int) -> None:
    """Their seats stay, without an owner, so nobody else's standing changes."""
    db.execute("UPDATE players SET user_id = NULL, name = '' WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM posts WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM preferences WHERE id = ?", (user_id,))


def scrub(path: Path) -> None:
    """Empties the write-ahead log, which still holds erased rows. Blocks, so it belongs in a thread."""
    # With no timeout it gives way to anyone busy, rather than hold the write lock while it waits.
    with closing(sqlite3.connect(path, timeout=0)) as db:
        for _ in range(_SCRUB_ATTEMPTS):
            db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            is_busy = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            if not is_busy:
                return
            time.sleep(0.02)


def _statistics(db: Connection, guild_id: int, user_id: int) -> list[dict[str, Any]]:
    return [
        {
            "game": career.game,
            "games": career.games,
            "wins": career.wins,
            "rating": career.ratings[-1] if career.ratings else None,
            "streak": career.streak,
            "best_streak": career.best_streak,
            "tallies": {key: tally._asdict() for key, tally in career.tallies.items()},
        }
        for career in careers(db, guild_id, user_id, user_id)
    ]
