"""One process at a time changes a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bot.store import files, schema

_RUN_ONLY_ONE = "stop it first, or give this one its own ADUT_DATABASE and token"


@contextmanager
def sole_use_of(database: Path, refusal: str = "") -> Iterator[None]:
    """The system drops the lock when the process ends, however it ends."""
    with schema.explained(database):
        database.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(f"{database.resolve()}.lock", mode=files.OWNER_ONLY)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise schema.UnusableDatabase(
                refusal or f"Another Adut is already running on {database}; {_RUN_ONLY_ONE}."
            ) from None
    try:
        yield
    finally:
        lock.release()
