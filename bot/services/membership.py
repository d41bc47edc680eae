"""The bot joins and leaves servers. Whatever cannot be stored now is made up for at the next start."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.clock import Clock
from bot.store import servers
from bot.store.database import Database, StoreUnavailable


@dataclass
class Membership:
    _database: Database
    _clock: Clock
    _plan_purges: Callable[[], None]

    async def catch_up(self, present: Sequence[int]) -> set[int]:
        """No event tells of what happened while the bot was down. Returns the servers that are new."""
        joined, kept = await self._database.read(servers.known)
        await self.leave(list(kept.difference(present)))
        return set(present) - joined

    async def join(self, guild_id: int, may_greet: bool) -> bool:
        """Whether to say hello."""
        with contextlib.suppress(StoreUnavailable):
            await self._database.write(servers.join, guild_id)
            return may_greet and await self._database.write(servers.claim_greeting, guild_id)
        return False

    async def leave(self, guild_ids: Sequence[int]) -> None:
        if guild_ids:
            with contextlib.suppress(StoreUnavailable):
                await self._database.write(servers.leave, guild_ids, self._clock.now())
        self._plan_purges()
