"""Joining a server's list, and picking the people whom a lobby calls."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.clock import Clock
from bot.preferences import Preferences
from bot.services.settings import SavedSettings
from bot.services.tables import Tables
from bot.services.time_zones import TimeZones
from bot.store.database import Database
from bot.tables import lobby
from bot.tables.table import Table
from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.calls import store
from cogs.calls.model import ALREADY_CALLED, PEOPLE_A_CALL, PlayerCall, require_may_call

# Each costs a request, and a hidden channel would otherwise have the whole list looked up.
_MOST_LOOKED_UP = 100

CanSee = Callable[[int], Awaitable[bool]]


@dataclass
class CallLists:
    _database: Database
    _clock: Clock
    _tables: Tables
    _preferences: SavedSettings[Preferences]
    _zones: TimeZones
    _calling: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def is_listed(self, guild_id: int, user_id: int) -> bool:
        return await self._database.read(store.is_listed, guild_id, user_id)

    async def set_listed(self, guild_id: int, user_id: int, is_on: bool) -> None:
        await self._database.write(store.set_listed, guild_id, user_id, is_on)

    async def call(self, table: Table, user_id: int, can_see: CanSee) -> None:
        """Stores a lobby's call, to be posted. If it would reach nobody, the lobby keeps it for later."""
        # A server's lobbies take turns, so that the second calls the next ten people.
        async with self._calling.setdefault(table.place.guild_id, asyncio.Lock()):
            require_may_call(self._tables.get(table.id), user_id)
            if await self._database.read(store.load, table.id):
                raise Refusal(ALREADY_CALLED)
            people = await self._pick(table, can_see)
            require_may_call(self._tables.get(table.id), user_id)  # Picking takes a while.
            call = PlayerCall(table.id, table.place, table.setup.language, self._clock.now())
            if not await self._database.write(store.add, call, people):
                raise Refusal(
                    N_(
                        "Nobody can be called right now. I call only people who tapped **Call me** and can "
                        "see this channel: not at night, and at most once in two hours."
                    )
                )
            await self._tables.try_change(table.id, lobby.wait_for_called)

    async def _pick(self, table: Table, can_see: CanSee) -> list[int]:
        guild_id, picked, looked_up = table.place.guild_id, list[int](), 0
        for user_id in await self._database.read(store.rested, guild_id, self._clock.now()):
            is_free = table.seat_of(user_id) is None and self._preferences.of(user_id).pings
            if not is_free or await self._zones.is_night_for(user_id, guild_id):
                continue
            looked_up += 1
            if await can_see(user_id):
                picked.append(user_id)
            if len(picked) == PEOPLE_A_CALL or looked_up == _MOST_LOOKED_UP:
                break
        return picked
