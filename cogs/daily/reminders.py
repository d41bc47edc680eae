"""The reminder of the daily: at most once a day, in the channel that a manager chose."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.clock import MINUTE, Clock
from bot.preferences import ServerSettings
from bot.services.settings import SavedSettings
from bot.store.database import Database, StoreUnavailable
from cogs.daily.model.boards import Best, Day, Reminder
from cogs.daily.store import boards as daily_boards
from cogs.daily.store import reminders

# Every zone's hours begin on a quarter of UTC's, so one timer serves all servers, whatever they change.
_TICK_SECONDS = 15 * MINUTE


class Poster(Protocol):
    def lacking(self, reminder: Reminder) -> list[str] | None: ...
    async def send(self, reminder: Reminder, today: Day, yesterday: Sequence[Best]) -> None: ...


@dataclass
class DailyReminders:
    _database: Database
    _clock: Clock
    _servers: SavedSettings[ServerSettings]
    _poster: Poster
    _timer: asyncio.TimerHandle | None = None

    async def of(self, guild_id: int) -> Reminder:
        return await self._database.read(reminders.of, guild_id)

    async def change(self, guild_id: int, **changes: object) -> Reminder:
        changed = await self._database.write(
            reminders.change, guild_id, changes | {"set_at": self._clock.now()}
        )
        self._wake_at_next_tick()
        return changed

    async def post_due(self) -> None:
        """Call once at a start. They go one at a time, which leaves the request budget to the games."""
        switched_on = await self._database.read(reminders.switched_on)
        if switched_on:
            self._wake_at_next_tick()
        # What cannot be recorded now is still due at the next tick.
        with contextlib.suppress(StoreUnavailable):
            for reminder in switched_on:
                await self._post_if_due(reminder)

    async def _post_if_due(self, reminder: Reminder) -> None:
        now, settings = self._clock.now(), self._servers.of(reminder.guild_id)
        today = Day.at(now, settings.zone)
        if self._clock.stopped or not reminder.is_due(today, now) or self._poster.lacking(reminder) != []:
            return
        yesterday = await self._database.read(daily_boards.best, reminder.guild_id, today.number - 1)
        # Claimed before it is sent: a reminder that is lost does less harm than one that comes twice.
        if await self._database.write(reminders.claim, reminder, today.number):
            worded = reminder._replace(language=settings.language or reminder.language)
            await self._poster.send(worded, today, yesterday)

    def _wake_at_next_tick(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.after(_TICK_SECONDS - self._clock.now() % _TICK_SECONDS, self.post_due)
