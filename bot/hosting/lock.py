"""One process at a time changes a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bot.hosting.errors import CannotRun
from bot.store import schema


@contextmanager
def sole_use_of(database: Path, refusal: str) -> Iterator[None]:
    """The system drops the lock when the process ends, however it ends."""
    with schema.explained(database):
        database.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(f"{database.resolve()}.lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise CannotRun(refusal) from None
    try:
        yield
    finally:
        lock.release()
