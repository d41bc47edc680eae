"""Where a table's messages are, so that they can be edited and removed after a restart."""

from sqlite3 import Connection
from typing import NamedTuple


class Post(NamedTuple):
    table_id: int
    kind: str
    user_id: int
    channel_id: int
    message_id: int
    """0 once the message is gone, when only its reminder matters."""
    reminder: int = 0


def load_all(db: Connection) -> list[Post]:
    return [Post(*row) for row in db.execute("SELECT * FROM posts")]


def save(db: Connection, post: Post) -> None:
    db.execute("INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?)", post)


def forget_table(db: Connection, table_id: int) -> None:
    db.execute("DELETE FROM posts WHERE table_id = ?", (table_id,))
