"""Which servers the bot is in, and the purge of those that it has left."""

from collections.abc import Iterable

from bot.store.connection import Connection

_ROWS_A_PIECE = 150
_GAMES_A_PIECE = 15
_NO_SERVER = 0
PLAYERS_ROWS = {"forms": "game_id", "tallies": "key", "rivalries": "rival_id"}
"""The tables that go by player and game, each with the last column of its key."""
SERVERS_ROWS = (
    "tables",
    "nights",
    "rebuilds",
    "weekly_posts",
    "judged_months",
    "daily_entries",
    "daily_former_entries",
    "daily_last_servers",
    "daily_reminders",
)
"""The tables in which a server has few enough rows to delete at once."""


async def known(db: Connection) -> tuple[set[int], set[int]]:
    """The servers that the bot is known to have joined, and all that have data and no purge coming."""
    joined = await db.rows("SELECT guild_id FROM servers WHERE removed_at IS NULL")
    kept = await db.rows(
        """SELECT guild_id FROM players WHERE guild_id > 0 UNION SELECT id FROM server_settings
           UNION SELECT guild_id FROM servers
           EXCEPT SELECT guild_id FROM servers WHERE removed_at IS NOT NULL"""
    )
    return {guild_id for (guild_id,) in joined}, {guild_id for (guild_id,) in kept}


async def join(db: Connection, guild_id: int) -> None:
    """Cancels a purge that has not begun."""
    await db.run(
        "INSERT INTO servers VALUES (?, NULL, 0) ON CONFLICT DO UPDATE SET removed_at = NULL", (guild_id,)
    )


async def claim_greeting(db: Connection, guild_id: int) -> bool:
    """True once for each time that the bot is added."""
    claim = "UPDATE servers SET is_greeted = 1 WHERE guild_id = ? AND NOT is_greeted"
    return await db.run(claim, (guild_id,)) > 0


async def leave(db: Connection, guild_ids: Iterable[int], now: float) -> None:
    await db.run_many(
        """INSERT INTO servers VALUES (?, ?, 0) ON CONFLICT DO UPDATE SET
               removed_at = coalesce(removed_at, excluded.removed_at), is_greeted = 0""",
        [(guild_id, now) for guild_id in guild_ids],
    )


async def longest_gone(db: Connection) -> tuple[int, float] | None:
    """A server, and when the bot was removed from it."""
    row: tuple[int, float] | None = await db.row(
        "SELECT guild_id, removed_at FROM servers WHERE removed_at IS NOT NULL ORDER BY removed_at LIMIT 1"
    )
    return row


async def begin_purge(db: Connection, guild_id: int, removed_at: float) -> bool:
    """Cuts the data loose in one step, so that a server that comes back from now on starts afresh.

    False if it has come back already.
    """
    gone = await db.run("DELETE FROM servers WHERE guild_id = ? AND removed_at = ?", (guild_id, removed_at))
    if not gone:
        return False
    await db.run(
        "UPDATE players SET guild_id = ?, user_id = NULL, name = '' WHERE guild_id = ?",
        (_NO_SERVER, guild_id),
    )
    await db.run("INSERT OR REPLACE INTO purges SELECT ?, coalesce(max(id), 0) FROM games", (guild_id,))
    await db.run(
        "DELETE FROM posts WHERE table_id IN (SELECT id FROM tables WHERE guild_id = ?)", (guild_id,)
    )
    await db.run("DELETE FROM server_settings WHERE id = ?", (guild_id,))
    for table in SERVERS_ROWS:
        await db.run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
    return True


async def is_purging(db: Connection) -> bool:
    query = "SELECT 1 FROM purges UNION ALL SELECT 1 FROM players WHERE guild_id = ? LIMIT 1"
    return await db.row(query, (_NO_SERVER,)) is not None


async def purge_piece(db: Connection) -> None:
    """Players go last, since their ids are free for others once they have."""
    if purge := await db.row("SELECT guild_id, last_game_id FROM purges LIMIT 1"):
        await _purge_server_piece(db, *purge)
        return
    room = _ROWS_A_PIECE
    query = "SELECT id FROM players WHERE guild_id = ? LIMIT ?"
    for (player_id,) in await db.rows(query, (_NO_SERVER, _GAMES_A_PIECE)):
        for table, key in PLAYERS_ROWS.items():
            room -= await _delete_some(db, table, f"player_id, game, {key}", "player_id = ?", player_id, room)
            if not room:
                return
        await db.run("DELETE FROM players WHERE id = ?", (player_id,))


async def _purge_server_piece(db: Connection, guild_id: int, last_game_id: int) -> None:
    games = await db.run(
        """DELETE FROM games WHERE id IN (
               SELECT id FROM games INDEXED BY games_by_server WHERE guild_id = ? AND id <= ? LIMIT ?)""",
        (guild_id, last_game_id, _GAMES_A_PIECE),
    )
    if games:
        return
    cut_loose = f"guild_id = ? AND (SELECT guild_id FROM players WHERE id = player_id) = {_NO_SERVER}"
    key = "guild_id, span, game, counts_as, player_id"
    if not await _delete_some(db, "totals", key, cut_loose, guild_id, _ROWS_A_PIECE):
        await db.run("DELETE FROM purges WHERE guild_id = ?", (guild_id,))


async def _delete_some(db: Connection, table: str, key: str, where: str, value: int, most: int) -> int:
    # SQLite would look up a subquery's rows by the first column of their key alone.
    rows = await db.rows(f"SELECT {key} FROM {table} WHERE {where} LIMIT ?", (value, most))
    matches = " AND ".join(f"{column} = ?" for column in key.split(", "))
    await db.run_many(f"DELETE FROM {table} WHERE {matches}", rows)
    return len(rows)
