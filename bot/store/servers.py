"""Which servers the bot is in, and the purge of those that it has left."""

from collections.abc import Iterable
from sqlite3 import Connection

_ROWS_A_PIECE = 150
_GAMES_A_PIECE = 15
_NO_SERVER = 0
_PLAYERS_ROWS = {"forms": "game_id", "tallies": "key", "rivalries": "rival_id"}


def known(db: Connection) -> tuple[set[int], set[int]]:
    """The servers that the bot is known to have joined, and all that have data and no purge coming."""
    joined = db.execute("SELECT guild_id FROM servers WHERE removed_at IS NULL")
    kept = db.execute(
        """SELECT guild_id FROM players WHERE guild_id > 0 UNION SELECT id FROM server_settings
           UNION SELECT guild_id FROM servers
           EXCEPT SELECT guild_id FROM servers WHERE removed_at IS NOT NULL"""
    )
    return {guild_id for (guild_id,) in joined}, {guild_id for (guild_id,) in kept}


def join(db: Connection, guild_id: int) -> None:
    """Cancels a purge that has not begun."""
    db.execute(
        "INSERT INTO servers VALUES (?, NULL, 0) ON CONFLICT DO UPDATE SET removed_at = NULL", (guild_id,)
    )


def claim_greeting(db: Connection, guild_id: int) -> bool:
    """True once for each time that the bot is added."""
    claim = "UPDATE servers SET is_greeted = 1 WHERE guild_id = ? AND NOT is_greeted"
    return db.execute(claim, (guild_id,)).rowcount > 0


def leave(db: Connection, guild_ids: Iterable[int], now: float) -> None:
    db.executemany(
        """INSERT INTO servers VALUES (?, ?, 0) ON CONFLICT DO UPDATE SET
               removed_at = coalesce(removed_at, excluded.removed_at), is_greeted = 0""",
        [(guild_id, now) for guild_id in guild_ids],
    )


def longest_gone(db: Connection) -> tuple[int, float] | None:
    """A server, and when the bot was removed from it."""
    row: tuple[int, float] | None = db.execute(
        "SELECT guild_id, removed_at FROM servers WHERE removed_at IS NOT NULL ORDER BY removed_at LIMIT 1"
    ).fetchone()
    return row


def begin_purge(db: Connection, guild_id: int, removed_at: float) -> bool:
    """Cuts the data loose in one step, so that a server that comes back from now on starts afresh.

    False if it has come back already.
    """
    gone = db.execute("DELETE FROM servers WHERE guild_id = ? AND removed_at = ?", (guild_id, removed_at))
    if not gone.rowcount:
        return False
    db.execute(
        "UPDATE players SET guild_id = ?, user_id = NULL, name = '' WHERE guild_id = ?",
        (_NO_SERVER, guild_id),
    )
    db.execute("INSERT OR REPLACE INTO purges SELECT ?, coalesce(max(id), 0) FROM games", (guild_id,))
    db.execute("DELETE FROM posts WHERE table_id IN (SELECT id FROM tables WHERE guild_id = ?)", (guild_id,))
    db.execute("DELETE FROM server_settings WHERE id = ?", (guild_id,))
    for table in ("tables", "rebuilds", "weekly_posts"):
        db.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
    return True


def is_purging(db: Connection) -> bool:
    query = "SELECT 1 FROM purges UNION ALL SELECT 1 FROM players WHERE guild_id = ? LIMIT 1"
    return db.execute(query, (_NO_SERVER,)).fetchone() is not None


def purge_piece(db: Connection) -> None:
    """Players go last, since their ids are free for others once they have."""
    if purge := db.execute("SELECT guild_id, last_game_id FROM purges LIMIT 1").fetchone():
        _purge_server_piece(db, *purge)
        return
    room = _ROWS_A_PIECE
    query = "SELECT id FROM players WHERE guild_id = ? LIMIT ?"
    for (player_id,) in db.execute(query, (_NO_SERVER, _GAMES_A_PIECE)).fetchall():
        for table, key in _PLAYERS_ROWS.items():
            room -= _delete_some(db, table, f"player_id, game, {key}", "player_id = ?", player_id, room)
            if not room:
                return
        db.execute("DELETE FROM players WHERE id = ?", (player_id,))


def _purge_server_piece(db: Connection, guild_id: int, last_game_id: int) -> None:
    games = db.execute(
        """DELETE FROM games WHERE id IN (
               SELECT id FROM games INDEXED BY games_by_server WHERE guild_id = ? AND id <= ? LIMIT ?)""",
        (guild_id, last_game_id, _GAMES_A_PIECE),
    )
    if games.rowcount:
        return
    cut_loose = f"guild_id = ? AND (SELECT guild_id FROM players WHERE id = player_id) = {_NO_SERVER}"
    key = "guild_id, week, game, counts_as, player_id"
    if not _delete_some(db, "totals", key, cut_loose, guild_id, _ROWS_A_PIECE):
        db.execute("DELETE FROM purges WHERE guild_id = ?", (guild_id,))


def _delete_some(db: Connection, table: str, key: str, where: str, value: int, most: int) -> int:
    # SQLite would look up a subquery's rows by the first column of their key alone.
    rows = db.execute(f"SELECT {key} FROM {table} WHERE {where} LIMIT ?", (value, most)).fetchall()
    matches = " AND ".join(f"{column} = ?" for column in key.split(", "))
    db.executemany(f"DELETE FROM {table} WHERE {matches}", rows)
    return len(rows)
