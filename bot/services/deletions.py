"""Remembers each deletion of a person's data for as long as a backup could undo it."""

import asyncio
import contextlib
from dataclasses import dataclass

from bot.clock import DAY, HOUR, WEEK, Clock
from bot.store import deletions, files
from bot.store.database import Database

# The host may keep copies where the bot cannot see them.
_LEAST_KEPT_SECONDS = WEEK
# A copy's file bears the time at which it was finished, and holds the state in which it was begun.
_LONGEST_COPYING_SECONDS = HOUR


@dataclass
class Deletions:
    _database: Database
    _clock: Clock

    async def start(self) -> None:
        """Call it before anything is loaded, since a restore may have left people to erase."""
        if not all(one.is_applied for one in await self._database.read(deletions.load_all)):
            await self._database.write(deletions.apply_missed)
            await self._database.scrub()
        # The last run may have stopped while another program kept it from emptying the log.
        await self._database.empty_log()

    async def erase(self, user_id: int) -> None:
        await self._database.write(deletions.erase_and_record, user_id, self._clock.now())

    async def forget_old(self) -> float:
        """Drops the deletions that no backup could undo any more, and returns when to look again."""
        with contextlib.suppress(OSError):  # A backup may be pruned at this moment, and tomorrow will do.
            if await self._database.read(deletions.load_all):
                copied = await asyncio.to_thread(self._times_of_copies)
                oldest = min([self._clock.now() - _LEAST_KEPT_SECONDS, *copied])
                await self._database.write(deletions.forget_before, oldest)
        return self._clock.now() + DAY

    def _times_of_copies(self) -> list[float]:
        copies = files.copies_of(self._database.path)
        return [copy.stat().st_mtime - _LONGEST_COPYING_SECONDS for copy in copies]
