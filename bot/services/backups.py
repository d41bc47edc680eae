"""A copy of the database for each day, of which the latest few are kept."""

import asyncio
import logging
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

# In UTC: night in Europe, and off the full hour, when posts and card nights fall due.
TIME_OF_DAY = 3 * HOUR + 40 * MINUTE
# A copy must not take the room that moves need.
_SPARE_BYTES = 20_000_000


@dataclass
class DailyBackups:
    """The files' names are its only record, so a restart neither skips a day nor copies it twice."""

    _database: Database
    _path: Path
    _clock: Clock
    _kept: int

    async def make(self) -> float | None:
        """Makes today's copy if it is missing, and returns when the next is due."""
        if not self._kept:
            return None
        now = self._clock.now()
        name = f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}-{self._path.name}"
        todays = files.backups_folder(self._path) / name
        try:
            if await asyncio.to_thread(self._prepare, todays):
                async with self._database.copying:
                    await maintenance.back_up(self._path, todays)
                log.info("The daily backup is %s", todays)
            await asyncio.to_thread(self._prune, todays)
        except (OSError, sqlite3.Error, UnusableDatabase) as error:
            raise PutOff(error) from error
        return now + DAY - (now - TIME_OF_DAY) % DAY

    def _prepare(self, todays: Path) -> bool:
        """Whether that copy is still to be made."""
        todays.parent.mkdir(0o700, exist_ok=True)
        files.clear_drafts(todays.parent)
        if todays.exists():
            return False
        if shutil.disk_usage(todays.parent).free < self._path.stat().st_size + _SPARE_BYTES:
            raise OSError(f"there is too little room in {todays.parent}")
        return True

    def _prune(self, todays: Path) -> None:
        """By count rather than age, so that neither a long stop nor a wrong clock takes them all."""
        own = re.compile(rf"daily-\d{{4}}-\d\d-\d\d-{re.escape(self._path.name)}")
        others = [path for path in todays.parent.iterdir() if own.fullmatch(path.name) and path != todays]
        for path in sorted(others, reverse=True)[self._kept - 1 :]:
            path.unlink(missing_ok=True)
