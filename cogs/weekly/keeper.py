"""What the weekly post keeps of a server."""

from bot.store.connection import Connection
from bot.store.keeper import Keeper


class WeeklyKeeper(Keeper):
    async def forget_server(self, db: Connection, guild_id: int) -> None:
        await db.run("DELETE FROM weekly_posts WHERE guild_id = ?", (guild_id,))


KEEPER = WeeklyKeeper()
