"""The bot joins and leaves servers. Whatever cannot be stored now is made up for at the next start."""

import contextlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.clock import DAY, Clock
from bot.preferences import ServerSettings
from bot.services.alarm import Alarm
from bot.services.settings import SavedSettings
from bot.store import servers
from bot.store.database import Database, StoreUnavailable

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL_SECONDS = 30 * DAY


@dataclass
class Membership:
    _database: Database
    _clock: Clock
    _alarm: Alarm
    _settings: SavedSettings[ServerSettings]
    _is_present: Callable[[int], bool]

    async def catch_up(self, present: Sequence[int]) -> set[int]:
        """No event tells of what happened while the bot was down. Returns the servers that are new."""
        joined, kept = await self._database.read(servers.known)
        await self.leave(list(kept.difference(present)))
        return set(present) - joined

    async def join(self, guild_id: int, may_greet: bool) -> bool:
        """Stores that the bot is in a server, and returns whether to say hello there."""
        with contextlib.suppress(StoreUnavailable):
            await self._database.write(servers.join, guild_id)
            return may_greet and await self._database.write(servers.claim_greeting, guild_id)
        return False

    async def leave(self, guild_ids: Sequence[int]) -> None:
        if guild_ids:
            with contextlib.suppress(StoreUnavailable):
                await self._database.write(servers.leave, guild_ids, self._clock.now())
        self._alarm.set("The purge of servers that removed the bot", self._purge_piece)

    async def _purge_piece(self) -> float | None:
        """A purge goes in short writes that record their progress, so moves get in between."""
        now = self._clock.now()
        if await self._database.read(servers.is_purging):
            await self._database.write(servers.purge_piece, now)
            if not await self._database.read(servers.is_purging):
                await self._database.scrub()
            return now
        if (gone := await self._database.read(servers.longest_gone)) is None:
            return None
        guild_id, removed_at = gone
        if now < removed_at + KEPT_AFTER_REMOVAL_SECONDS:
            return removed_at + KEPT_AFTER_REMOVAL_SECONDS
        if self._is_present(guild_id):
            # The bot was added again at a time when that could not be stored.
            await self._database.write(servers.join, guild_id)
        elif await self._database.write(servers.begin_purge, guild_id, removed_at):
            self._settings.forget(guild_id)
            log.info("Purging the data of server %d, which removed the bot", guild_id)
        return now
