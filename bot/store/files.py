"""The files around a database: who may read them, and the drafts that copies start as.

Nothing here opens a database that exists: closing it again would drop the locks that SQLite holds on it.
"""

import glob
import logging
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

log = logging.getLogger(__name__)

OWNER_ONLY = 0o600
COMPANIONS = ("-journal", "-wal", "-shm")
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def backups_folder(database: Path) -> Path:
    return database.parent / "backups"


def backups_of(database: Path) -> list[Path]:
    """Finds the daily and the dated copies by the names that Adut gives them."""
    folder, name, stem = backups_folder(database), glob.escape(database.name), glob.escape(database.stem)
    return [*folder.glob(f"daily-????-??-??-{name}"), *folder.glob(f"{stem}-[0-9]*-[0-9]*.db")]


def copies_of(database: Path) -> list[Path]:
    """Finds the backups, and the copies that upgrades and restores have put aside."""
    return [*database.parent.glob(f"{glob.escape(database.name)}.*.bak*"), *backups_of(database)]


def open_to_others(database: Path) -> list[Path]:
    """Returns those of the database, its log and its copies that other users have rights to."""
    if os.name != "posix":
        return []  # On Windows the folder decides, and a mode says nothing.
    real = database.resolve()
    found = [real, *(Path(f"{real}{suffix}") for suffix in COMPANIONS), *copies_of(database)]
    return [path for path in found if os.path.isfile(path) and path.stat().st_mode & _OTHERS]  # noqa: PTH113


def close_to_others(database: Path) -> None:
    """Makes the files private, since they hold hidden cards. SQLite gives a new log its database's mode."""
    for path in open_to_others(database):
        try:
            path.chmod(path.stat().st_mode & stat.S_IRWXU)
        except OSError as error:
            log.warning("Other users may read %s, and that cannot be changed (%s)", path, error.strerror)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Yields an empty file under a temporary name. Whoever fills it gives it its real one."""
    clear_drafts(folder)
    draft = folder / f".adut-{secrets.token_hex(8)}.partial"
    try:
        with FileLock(f"{draft}.lock"):
            draft.touch(OWNER_ONLY)
            yield draft
    finally:
        _remove(draft)


def clear_drafts(folder: Path) -> None:
    """Removes the drafts that a kill left behind. One that is still being written is locked, and stays."""
    for name in {path.name.partition(".partial")[0] for path in folder.glob(".adut-*.partial*")}:
        draft = folder / f"{name}.partial"
        with suppress(OSError):  # The lock's Timeout is an OSError too.
            with FileLock(f"{draft}.lock", blocking=False):
                pass
            _remove(draft)


def give_name(path: Path, name: Path) -> None:
    """Raises FileExistsError rather than replace a file. The old name may stay."""
    try:
        os.link(path, name)
    except FileExistsError:
        raise
    except OSError:
        # A memory stick has no hard links. Claiming the name first still keeps other files safe.
        name.touch(exist_ok=False)
        path.replace(name)


def _remove(draft: Path) -> None:
    for suffix in ("", *COMPANIONS, ".lock"):
        Path(f"{draft}{suffix}").unlink(missing_ok=True)
