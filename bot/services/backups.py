"""Copies the database each day and keeps the latest few. A large one is first rid of erased ids."""

import asyncio
import logging
import os
import re
import shutil
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.clock import DAY, HOUR, MINUTE, Clock
from bot.services.alarm import PutOff
from bot.store import files, maintenance
from bot.store.database import Database
from bot.store.schema import UnusableDatabase

log = logging.getLogger(__name__)

# This UTC time is at night in Europe, and off the full hour, when posts and card nights fall due.
TIME_OF_DAY = 3 * HOUR + 40 * MINUTE
# A copy must not take the room that moves need.
_SPARE_BYTES = 20_000_000


@dataclass
class DailyBackups:
    """The files' names are its only record, so a restart neither skips a day nor copies it twice."""

    _database: Database
    _clock: Clock
    _kept: int

    async def make(self) -> float:
        """Rewrites the database if that is owed, makes today's copy, and returns when to run again."""
        now, path = self._clock.now(), self._database.path
        last_due = now - (now - TIME_OF_DAY) % DAY
        todays = files.backups_folder(path) / f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}-{path.name}"
        is_copy_due = self._kept and not await asyncio.to_thread(os.path.exists, todays)
        # This runs at each start too, which must not hold up the games for an erasure made since the night.
        await self._database.rewrite_if_owed(by=now if is_copy_due else last_due)
        try:
            if is_copy_due:
                await asyncio.to_thread(self._make_room, todays.parent)
                async with self._database.copying:
                    await maintenance.back_up(path, todays)
                log.info("The daily backup is %s", todays)
            if self._kept:
                await asyncio.to_thread(self._prune, todays)
        except (OSError, sqlite3.Error, UnusableDatabase) as error:
            raise PutOff(error) from error
        return last_due + DAY

    def _make_room(self, folder: Path) -> None:
        folder.mkdir(0o700, exist_ok=True)
        files.clear_drafts(folder)
        if shutil.disk_usage(folder).free < self._database.path.stat().st_size + _SPARE_BYTES:
            raise OSError(f"there is too little room in {folder}")

    def _prune(self, todays: Path) -> None:
        """Prunes by count rather than age, so that neither a long stop nor a wrong clock takes every copy."""
        files.clear_drafts(todays.parent)
        own = re.compile(rf"daily-\d{{4}}-\d\d-\d\d-{re.escape(self._database.path.name)}")
        others = [path for path in todays.parent.iterdir() if own.fullmatch(path.name) and path != todays]
        for path in sorted(others, reverse=True)[self._kept - 1 :]:
            path.unlink(missing_ok=True)
