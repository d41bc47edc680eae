"""Games that have ended."""

from bot.store import games, sight
from bot.store.database import Database
from bot.tables.table import Place, Table


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def places(self, guild_id: int, user_id: int | None) -> list[Place]:
        return await self._database.read(sight.places, guild_id, user_id)

    async def game(self, table_id: int, user_id: int, guild_id: int | None) -> Table | None:
        """It is found only in its own server, and in a DM by its players."""
        table = await self._database.read(games.load, table_id)
        if table is None:
            return None
        may_open = table.place.guild_id == guild_id if guild_id else table.seat_of(user_id) is not None
        return table if may_open else None

    async def last_in(self, channel_id: int) -> int | None:
        return await self._database.read(games.last_in, channel_id)
