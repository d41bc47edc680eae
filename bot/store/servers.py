"""Which servers the bot is in, and the purge of those that it has left."""

from collections.abc import Iterable

from bot.store.connection import Connection
from bot.store.database import owe_rewrite

_ROWS_A_PIECE = 15
NO_SERVER = 0
"""The players of a purged server belong to this one until their rows have gone."""


async def known(db: Connection) -> tuple[set[int], set[int]]:
    """Returns the servers that the bot is known to be in, and all that have data and no purge coming."""
    joined = await db.rows("SELECT guild_id FROM servers WHERE removed_at IS NULL")
    kept = await db.rows(
        """SELECT guild_id FROM players WHERE guild_id > 0 UNION SELECT id FROM server_settings
           UNION SELECT guild_id FROM servers
           EXCEPT SELECT guild_id FROM servers WHERE removed_at IS NOT NULL"""
    )
    return {guild_id for (guild_id,) in joined}, {guild_id for (guild_id,) in kept}


async def join(db: Connection, guild_id: int) -> None:
    """Stores that the bot is in the server, which cancels a purge that has not begun."""
    await db.run(
        "INSERT INTO servers VALUES (?, NULL, 0) ON CONFLICT DO UPDATE SET removed_at = NULL", (guild_id,)
    )


async def claim_greeting(db: Connection, guild_id: int) -> bool:
    """Returns True once for each time that the bot is added."""
    claim = "UPDATE servers SET is_greeted = 1 WHERE guild_id = ? AND NOT is_greeted"
    return await db.run(claim, (guild_id,)) > 0


async def leave(db: Connection, guild_ids: Iterable[int], now: float) -> None:
    await db.run_many(
        """INSERT INTO servers VALUES (?, ?, 0) ON CONFLICT DO UPDATE SET
               removed_at = coalesce(removed_at, excluded.removed_at), is_greeted = 0""",
        [(guild_id, now) for guild_id in guild_ids],
    )


async def longest_gone(db: Connection) -> tuple[int, float] | None:
    """Returns the server that removed the bot longest ago, and when it did."""
    query = (
        "SELECT guild_id, removed_at FROM servers WHERE removed_at IS NOT NULL ORDER BY removed_at LIMIT 1"
    )
    row: tuple[int, float] | None = await db.row(query)
    return row


async def begin_purge(db: Connection, guild_id: int, removed_at: float) -> bool:
    """Cuts the data loose in one step, so that a server that comes back from now on starts afresh.

    Returns False if the server has come back already.
    """
    gone = await db.run("DELETE FROM servers WHERE guild_id = ? AND removed_at = ?", (guild_id, removed_at))
    if not gone:
        return False
    await db.run(
        "UPDATE players SET guild_id = ?, user_id = NULL, name = '' WHERE guild_id = ?",
        (NO_SERVER, guild_id),
    )
    await db.run("INSERT OR REPLACE INTO purges SELECT ?, coalesce(max(id), 0) FROM games", (guild_id,))
    await forget(db, guild_id)
    return True


async def forget(db: Connection, guild_id: int) -> None:
    """Deletes a server's open tables and settings, and whatever else of it can go at once."""
    await db.run(
        "DELETE FROM posts WHERE table_id IN (SELECT id FROM tables WHERE guild_id = ?)", (guild_id,)
    )
    await db.run("DELETE FROM tables WHERE guild_id = ?", (guild_id,))
    await db.run("DELETE FROM server_settings WHERE id = ?", (guild_id,))
    for keeper in db.keepers:
        await keeper.forget_server(db, guild_id)


async def is_purging(db: Connection) -> bool:
    query = "SELECT 1 FROM purges UNION ALL SELECT 1 FROM players WHERE guild_id = ? LIMIT 1"
    return await db.row(query, (NO_SERVER,)) is not None


async def purge_piece(db: Connection, now: float) -> None:
    """Deletes a few rows of purged servers. Players go last, since their ids are then free for others."""
    if await db.run(
        """DELETE FROM games WHERE id IN (
               SELECT id FROM purges CROSS JOIN games INDEXED BY games_by_server USING (guild_id)
               WHERE id <= last_game_id LIMIT ?)""",
        (_ROWS_A_PIECE,),
    ):
        return
    for keeper in db.keepers:
        if await keeper.purge_piece(db):
            return
    await db.run("DELETE FROM purges")
    some = "SELECT id FROM players WHERE guild_id = ? LIMIT ?"
    await db.run(f"DELETE FROM players WHERE id IN ({some})", (NO_SERVER, _ROWS_A_PIECE))
    await owe_rewrite(db, now)
