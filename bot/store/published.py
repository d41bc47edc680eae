"""The messages that show each table."""

from bot.store.connection import Connection
from bot.tables.posts import Post


async def posts(db: Connection) -> list[Post]:
    return [Post(*row) for row in await db.rows("SELECT * FROM posts")]


async def save_post(db: Connection, post: Post) -> None:
    db.queue("INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?)", post)


async def forget_posts(db: Connection, table_id: int) -> None:
    await db.run("DELETE FROM posts WHERE table_id = ?", (table_id,))
