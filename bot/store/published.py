"""What Discord has been sent: the messages that show each table, and the slash commands."""

from bot.store.connection import Connection
from bot.tables.posts import Post


async def posts(db: Connection) -> list[Post]:
    return [Post(*row) for row in await db.rows("SELECT * FROM posts")]


async def save_post(db: Connection, post: Post) -> None:
    await db.run("INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?)", post)


async def forget_posts(db: Connection, table_id: int) -> None:
    await db.run("DELETE FROM posts WHERE table_id = ?", (table_id,))


async def commands_digest(db: Connection) -> str | None:
    digest: str | None = await db.value("SELECT value FROM meta WHERE key = 'synced_commands'")
    return digest


async def save_commands_digest(db: Connection, digest: str) -> None:
    await db.run("INSERT OR REPLACE INTO meta VALUES ('synced_commands', ?)", (digest,))
