"""Erases all that is stored about one person."""

from bot.store import servers, tables
from bot.store.connection import Connection
from bot.store.database import owe_rewrite
from bot.tables.table import Place


async def everyone(db: Connection) -> set[int]:
    """Returns the Discord id of each person of whom anything is stored."""
    rows = await db.rows(
        "SELECT user_id FROM players WHERE user_id IS NOT NULL UNION SELECT id FROM preferences"
    )
    return {user_id for (user_id,) in rows}.union(*[await keeper.people(db) for keeper in db.keepers])


async def erase(db: Connection, user_id: int, now: float) -> None:
    """Their seats in servers stay, without an owner, so that nobody else's standing changes."""
    await tables.forget(db, user_id, now)
    for keeper in db.keepers:
        await keeper.erase(db, user_id, now)
    # Their games in DMs are kept as a server's would be, and nobody else has a part in them.
    own = Place.guild_of_dm(user_id)
    await servers.forget(db, own)
    await db.run(
        "DELETE FROM posts WHERE table_id IN (SELECT table_id FROM games WHERE guild_id = ?)", (own,)
    )
    await db.run("DELETE FROM games WHERE guild_id = ?", (own,))
    await db.run("DELETE FROM players WHERE guild_id = ?", (own,))
    await db.run("UPDATE players SET user_id = NULL, name = '' WHERE user_id = ?", (user_id,))
    await db.run("DELETE FROM posts WHERE user_id = ?", (user_id,))
    await db.run("DELETE FROM preferences WHERE id = ?", (user_id,))
    await owe_rewrite(db, now)


def exported_server_id(guild_id: int) -> str | None:
    """Returns None for a DM. An id is text, since many readers of JSON would round it."""
    return str(guild_id) if guild_id > 0 else None
