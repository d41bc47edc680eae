"""`adut restore`: where the copy comes from, and what to say if it will not do."""

import asyncio
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot import features
from bot.games.registry import GAMES
from bot.hosting.errors import CannotRun
from bot.store import files, restoring, schema
from bot.store.lock import sole_use_of

_STANDARD_INPUT = "-"


def restore(database: Path, source: str) -> str:
    """Returns what was done, in words."""
    name = "The input" if source == _STANDARD_INPUT else source
    running = f"Adut is running on {database}; stop it first, and restore again."
    try:
        with sole_use_of(database, running), schema.explained(database), _copy_at(source, database) as copy:
            restored = asyncio.run(restoring.restore(copy, database, GAMES, features.keepers()))
    except restoring.UnfitCopy as error:
        raise CannotRun(f"{name} {error}, so nothing was changed; choose another backup.") from None
    kept = f" What it replaced is kept as {restored.kept}." if restored.kept else ""
    return f"{_about_deletions(restored)}{database.absolute()} is restored.{kept}"


def _about_deletions(restored: restoring.Restored) -> str:
    if restored.deletions is None:
        return (
            "People's deletions could not be read, as there was no sound database to replace. "
            "Anyone who deleted their data after this backup is back, and must delete it again.\n"
        )
    if not restored.deletions:
        return ""
    when = "has been erased again" if restored.is_current else "is erased when this version of Adut starts"
    return f"Deletions made since that backup: {restored.deletions}. Those people's data {when}.\n"


@contextmanager
def _copy_at(source: str, database: Path) -> Iterator[Path]:
    if source == _STANDARD_INPUT:
        with files.draft_in(database.parent) as draft:
            with draft.open("wb") as received:
                shutil.copyfileobj(sys.stdin.buffer, received)
            yield draft
        return
    copy = Path(source)
    try:
        copy.open("rb").close()
    except OSError as error:
        raise restoring.UnfitCopy(f"cannot be read ({error.strerror})") from None
    if database.exists() and copy.samefile(database):
        raise restoring.UnfitCopy("is the database itself")
    yield copy
