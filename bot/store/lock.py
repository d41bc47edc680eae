"""One process at a time changes a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bot.store import files, schema


@contextmanager
def sole_use_of(database: Path, refusal: str = "") -> Iterator[None]:
    """The system drops the lock when the process ends, however it ends."""
    with schema.explained(database):
        database.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(f"{database.resolve()}.lock", mode=files.OWNER_ONLY)
        try:
            held = lock.acquire(blocking=False)
        except filelock.Timeout:
            advice = "stop it first, or give this one its own ADUT_DATABASE and token"
            raise schema.UnusableDatabase(
                refusal or f"Another Adut is already running on {database}; {advice}."
            ) from None
    with held:
        yield
