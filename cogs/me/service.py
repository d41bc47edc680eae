"""Handing a person their data, and erasing it."""

import asyncio
import contextlib
import gzip
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import orjson

from bot.preferences import Preferences
from bot.services.deletions import Deletions
from bot.services.settings import SavedSettings
from bot.services.tables import TableClosed, Tables
from bot.store.database import Database
from bot.store.people import exported_server_id
from bot.tables import presence
from bot.tables.table import Table

_EXPORT = "adut-data.json"
# Discord takes 10 MiB.
_LARGEST_PLAIN_BYTES = 8 * 2**20


@dataclass
class Privacy:
    _database: Database
    _tables: Tables
    _preferences: SavedSettings[Preferences]
    _deletions: Deletions
    _before_erasing: Sequence[Callable[[int], Awaitable[None]]]

    async def export(self, user_id: int) -> tuple[str, bytes]:
        """Returns a file's name and contents."""
        data = await self._data_of(user_id)
        if len(data) > _LARGEST_PLAIN_BYTES:
            return f"{_EXPORT}.gz", await asyncio.to_thread(gzip.compress, data, 6)
        return _EXPORT, data

    async def erase(self, user_id: int) -> None:
        # What is in memory goes first: anything that still held the name would store it again.
        for forget in self._before_erasing:
            await forget(user_id)
        while tables := self._tables_of(user_id):
            with contextlib.suppress(TableClosed):
                await self._tables.change(tables[0].id, presence.forget, user_id)
        await self._deletions.erase(user_id)
        self._preferences.forget(user_id)
        await self._database.scrub()

    def _tables_of(self, user_id: int) -> list[Table]:
        return [
            table for table in self._tables.all() if any(seat.was_held_by(user_id) for seat in table.seats)
        ]

    async def _data_of(self, user_id: int) -> bytes:
        open_tables = [
            {
                "server_id": exported_server_id(table.place.guild_id),
                "channel_id": str(table.place.channel_id),
                "game": table.setup.game.name,
                "discord_language": next(
                    (seat.language for seat in table.seats if seat.user_id == user_id), None
                ),
            }
            for table in self._tables_of(user_id)
        ]
        settings = self._preferences.of(user_id).model_dump()
        data: dict[str, object] = {"user_id": str(user_id), "settings": settings, "open_tables": open_tables}
        for keeper in self._database.keepers:
            data |= await keeper.export(self._database, user_id)
        return orjson.dumps(data, option=orjson.OPT_INDENT_2)
