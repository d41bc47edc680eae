"""The part of /me that exports or deletes a person's data."""

import asyncio
import gzip

import orjson

from bot.delivery.request import Request
from bot.jobs.upkeep import Upkeep
from bot.store import people
from bot.tables import presence
from bot.tables.service import TableClosed
from bot.tables.table import Table
from bot.ui import me
from bot.ui.layout import notice
from bot.ui.taps import Tap
from cogs.base import AdutCog, Services, on_tap

_EXPORT = "adut-data.json"
# Discord takes 10 MiB.
_LARGEST_PLAIN_BYTES = 8 * 2**20


class MyData(AdutCog):
    def __init__(self, services: Services, upkeep: Upkeep) -> None:
        super().__init__(services)
        self._database = services.database
        self._upkeep = upkeep

    @on_tap("export_me")
    async def export(self, request: Request, tap: Tap) -> None:
        name, data = _EXPORT, await self._data_of(request.user_id)
        if len(data) > _LARGEST_PLAIN_BYTES:
            name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data, 6)
        await request.send(me.export(request.t, name, data))

    @on_tap("delete_me")
    async def ask(self, request: Request, tap: Tap) -> None:
        await request.update(me.deletion_warning(request.t))

    @on_tap("keep_me")
    async def keep(self, request: Request, tap: Tap) -> None:
        await request.update(me.settings(request.t, self.services.preferences.of(request.user_id)))

    @on_tap("erase_me")
    async def erase(self, request: Request, tap: Tap) -> None:
        user_id = request.user_id
        # Tables first: a lobby that still held the name would store it again.
        while tables := self._tables_of(user_id):
            try:
                await self.tables.change(tables[0].id, presence.forget, user_id)
            except TableClosed:
                continue
        await self._database.write(people.erase, user_id)
        await self.services.preferences.forget(user_id)
        await self._upkeep.scrub()
        await request.update(notice(request.t("Your data is deleted. If you play again, you start afresh.")))

    def _tables_of(self, user_id: int) -> list[Table]:
        return [table for table in self.tables.all() if any(seat.user_id == user_id for seat in table.seats)]

    async def _data_of(self, user_id: int) -> bytes:
        # Ids are text, since many readers of JSON would round them.
        servers = [
            {
                "server_id": str(member.guild_id),
                "name": member.name,
                "statistics": member.statistics,
                "games": await self._games_of(member.player_id),
            }
            for member in await self._database.read(people.memberships, user_id)
        ]
        open_tables = [
            {
                "server_id": str(table.place.guild_id),
                "channel_id": str(table.place.channel_id),
                "game": table.setup.game.name,
            }
            for table in self._tables_of(user_id)
        ]
        settings = self.services.preferences.of(user_id).model_dump()
        data = {"user_id": str(user_id), "settings": settings, "open_tables": open_tables, "servers": servers}
        return orjson.dumps(data, option=orjson.OPT_INDENT_2)

    async def _games_of(self, player_id: int) -> orjson.Fragment:
        """A page at a time, so that a long history keeps no other read waiting."""
        pages, last_id = [], 0
        while page := await self._database.read(people.games_after, player_id, last_id):
            last_id, objects = page
            pages.append(objects)
        return orjson.Fragment("[\n" + ",\n".join(pages) + "\n]")
