"""What Discord has been sent that a restart must know of: the tables' messages, and the slash commands."""

import contextlib
import logging

from bot.store import games, published
from bot.store.connection import Connection
from bot.store.database import Database, StoreUnavailable
from bot.tables.posts import Post
from bot.tables.table import Table

log = logging.getLogger(__name__)

# A request that got no reply, or whose process died, is taken to land within this time or never.
LATE_ARRIVAL_SECONDS = 30
_COMMANDS_KEY = "synced_commands"


class Published:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def posts(self) -> list[Post]:
        return await self._database.read(published.posts)

    async def record(self, post: Post) -> None:
        await self._database.write(published.save_post, post)

    async def forget(self, table_id: int) -> None:
        # If they stay, the next start shows the end once more and forgets them then.
        with contextlib.suppress(StoreUnavailable):
            await self._database.write(published.forget_posts, table_id)

    async def ended_table(self, post: Post) -> Table | None:
        """Loads the game of a message that has yet to show that game's end."""
        try:
            return await self._database.read(games.load, post.table_id)
        except Exception:
            log.exception("The record of table %x is damaged", post.table_id)
            return None

    async def commands_digest(self) -> str | None:
        digest: str | None = await self._database.read(Connection.meta, _COMMANDS_KEY)
        return digest

    async def record_commands(self, digest: str) -> None:
        await self._database.write(Connection.set_meta, _COMMANDS_KEY, digest)
