"""The long jobs: rebuilding ratings after a void, and purging the servers that removed the bot.

Both go in short writes that record their progress, so moves get in between and a crash loses nothing.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from bot.clock import DAY, MINUTE, Clock
from bot.preferences import ServerSettings
from bot.services.settings import SavedSettings
from bot.store import servers
from bot.store.database import Database, StoreUnavailable
from bot.workers import Worker, WorkerFailed
from cogs.league.model.ratings import rate
from cogs.league.store import ratings

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL_SECONDS = 30 * DAY
RETRY_SECONDS = 10 * MINUTE


@dataclass
class Upkeep:
    _database: Database
    _clock: Clock
    _settings: SavedSettings[ServerSettings]
    _worker: Worker
    _is_present: Callable[[int], bool]
    _timer: asyncio.TimerHandle | None = None
    _is_running: bool = False
    _is_wanted: bool = False

    def wake(self) -> None:
        """Does whatever the database says is due, then sleeps until the next purge."""
        self._is_wanted = True
        if not self._is_running:
            self._is_running = True
            self._clock.spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._is_wanted and not self._clock.stopped:
                self._is_wanted = False
                if await self._rebuild_piece() | await self._purge_piece():
                    self._is_wanted = True
        except (StoreUnavailable, WorkerFailed) as error:
            log.warning("Rebuilds and purges are put off (%r)", error)
            self._wake_in(RETRY_SECONDS)
        finally:
            self._is_running = False

    async def _rebuild_piece(self) -> bool:
        piece = await self._database.read(ratings.next_piece)
        if piece is None:
            return False
        # In a thread, the sums would compete with the moves for the interpreter.
        history = await self._worker.run(rate, piece.before, piece.finishes)
        await self._database.write(ratings.save_piece, piece.rebuild, history)
        return True

    async def _purge_piece(self) -> bool:
        if await self._database.read(servers.is_purging):
            await self._database.write(servers.purge_piece)
            if not await self._database.read(servers.is_purging):
                await self._database.scrub()
            return True
        gone = await self._database.read(servers.longest_gone)
        if gone is None:
            return False
        guild_id, removed_at = gone
        wait = removed_at + KEPT_AFTER_REMOVAL_SECONDS - self._clock.now()
        if wait > 0:
            self._wake_in(wait)
            return False
        if self._is_present(guild_id):
            # The bot was added again at a time when that could not be stored.
            await self._database.write(servers.join, guild_id)
        elif await self._database.write(servers.begin_purge, guild_id, removed_at):
            self._settings.forget(guild_id)
            log.info("Purging the data of server %d, which removed the bot", guild_id)
        return True

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.after(seconds, self.wake)
