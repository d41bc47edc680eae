"""Handing a person their data, and erasing it."""

import asyncio
import contextlib
import gzip
from dataclasses import dataclass

import orjson

from bot.preferences import Preferences
from bot.services.deletions import Deletions
from bot.services.settings import SavedSettings
from bot.services.tables import TableClosed, Tables
from bot.store import people
from bot.store.database import Database
from bot.tables import presence
from bot.tables.table import Table
from cogs.daily.store import attempts as daily
from cogs.nights.service import Nights

_EXPORT = "adut-data.json"
# Discord takes 10 MiB.
_LARGEST_PLAIN_BYTES = 8 * 2**20


@dataclass
class Privacy:
    _database: Database
    _tables: Tables
    _nights: Nights
    _preferences: SavedSettings[Preferences]
    _deletions: Deletions

    async def export(self, user_id: int) -> tuple[str, bytes]:
        """A file's name and contents."""
        data = await self._data_of(user_id)
        if len(data) > _LARGEST_PLAIN_BYTES:
            return f"{_EXPORT}.gz", await asyncio.to_thread(gzip.compress, data, 6)
        return _EXPORT, data

    async def erase(self, user_id: int) -> None:
        # The nights and tables in memory go first: one that still held the name would store it again.
        await self._nights.forget(user_id)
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
        # Ids are text, since many readers of JSON would round them.
        servers = [
            {
                "server_id": _server_id(member.guild_id),
                "player_number": member.player_id,
                "name": member.name,
                "statistics": member.statistics,
                "games": await self._games_of(member.player_id),
            }
            for member in await self._database.read(people.memberships, user_id)
        ]
        open_tables = [
            {
                "server_id": _server_id(table.place.guild_id),
                "channel_id": str(table.place.channel_id),
                "game": table.setup.game.name,
                "discord_language": next(seat.language for seat in table.seats if seat.user_id == user_id),
            }
            for table in self._tables_of(user_id)
        ]
        settings = self._preferences.of(user_id).model_dump()
        data: dict[str, object] = {"user_id": str(user_id), "settings": settings}
        data |= {"open_tables": open_tables, "servers": servers}
        data["dailies"] = await self._database.read(daily.export, user_id)
        data["last_daily_server_id"] = await self._database.read(daily.export_last_server, user_id)
        data["card_nights"] = self._nights.export(user_id)
        return orjson.dumps(data, option=orjson.OPT_INDENT_2)

    async def _games_of(self, player_id: int) -> orjson.Fragment:
        """A page at a time, so that a long history keeps no other read waiting."""
        pages, last_id = [], 0
        while page := await self._database.read(people.games_after, player_id, last_id):
            last_id, objects = page
            pages.append(objects)
        return orjson.Fragment("[\n" + ",\n".join(pages) + "\n]")


def _server_id(guild_id: int) -> str | None:
    """None for their games in DMs."""
    return str(guild_id) if guild_id > 0 else None
