"""Opens a database, and brings it up to this version."""

import os
import re
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from bot.engine.game import Games
from bot.store import files
from bot.store.connection import Connection
from bot.store.keeper import Keeper

_APPLICATION_ID = int.from_bytes(b"Adut")
_MIGRATIONS = Path(__file__).with_name("migrations")
# This is well under the three seconds that Discord allows for an answer.
BUSY_MILLISECONDS = 800
_OLDEST_SQLITE = (3, 35)
_USUAL_ADVICE = "set ADUT_DATABASE to a file that this user may write, in a folder that it may write"
_ADVICE = {
    sqlite3.SQLITE_BUSY: "close the program that holds it open",
    sqlite3.SQLITE_CORRUPT: "restore a backup",
    sqlite3.SQLITE_FULL: "free some space on its disk",
    sqlite3.SQLITE_NOTADB: "restore a backup, or set ADUT_DATABASE to a different file",
}


class UnusableDatabase(Exception):
    """Its message is one sentence that says what to do."""


class NewerDatabase(UnusableDatabase):
    pass


def migrations() -> list[Path]:
    return sorted(_MIGRATIONS.glob("[0-9]*.sql"))


def connect(path: Path) -> aiosqlite.Connection:
    # A cursor that is freed late resets its statement, which must not be one that a later write is using.
    return aiosqlite.connect(
        path, timeout=BUSY_MILLISECONDS / 1000, isolation_level=None, cached_statements=0
    )


@asynccontextmanager
async def reading(path: Path, games: Games) -> AsyncIterator[Connection]:
    """Reads one committed state of an existing database, which stays byte for byte as it is."""
    async with aiosqlite.connect(_read_only_address(path), uri=True, isolation_level=None) as raw:
        await raw.executescript("PRAGMA query_only = ON; BEGIN")
        yield Connection(raw, games)


def _read_only_address(path: Path) -> str:
    real = path.resolve()
    if Path(f"{real}-wal").exists():
        mode = "ro"  # On closing, a writer would fold that log into the file.
    elif _is_writable(real):
        mode = "rw"  # A reader would leave an empty log behind.
    else:
        mode = "ro&immutable=1"  # With no log, no bot is running; and this makes none.
    # SQLite takes the server of a Windows share only as a part of the path.
    return re.sub(r"^file://(?!/)", "file:////", real.as_uri()) + f"?mode={mode}"


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns what the disk or SQLite raises into an UnusableDatabase."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(
            f"Adut needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}; use a newer system or Python, or the Docker image."
        )
    try:
        if path.is_dir():
            raise UnusableDatabase(f"{path} is a folder; set ADUT_DATABASE to a file, as {path / 'adut.db'}.")
        yield
    except (OSError, sqlite3.Error) as error:
        raise unusable(path, error) from error


def unusable(path: Path, error: OSError | sqlite3.Error) -> UnusableDatabase:
    advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _USUAL_ADVICE)
    cause = getattr(error, "strerror", None) or error
    return UnusableDatabase(f"The database {path} cannot be used ({cause}); {advice}.")


@asynccontextmanager
async def writing(path: Path, games: Games, keepers: Sequence[Keeper] = ()) -> AsyncIterator[Connection]:
    """Makes the database, or upgrades it, as needed."""
    async with AsyncExitStack() as opened:
        with explained(path):
            await refuse_if_lost(path)
            _make_if_missing(path)
            version = await _version_before_upgrade(path)
            db = Connection(await opened.enter_async_context(connect(path)), games, keepers)
            await _prepare(db, path, version)
        yield db


async def refuse_if_lost(path: Path) -> None:
    """Beginning afresh beside backups would hide the loss, until new copies had pushed out the good ones."""
    if not files.backups_of(path):
        return
    # SQLite would delete the log of an empty file on opening it.
    if path.exists() and path.stat().st_size:  # noqa: ASYNC240 - nothing is served yet
        async with reading(path, {}) as db:
            if await checked_version(db, path):
                return
    raise UnusableDatabase(
        f"The database {path} is missing or empty, but {files.backups_folder(path)} holds backups of it; "
        "run `adut restore FILE` with the newest, or move that folder elsewhere to begin afresh."
    )


async def checked_version(db: Connection, path: Path) -> int:
    version: int = await db.value("PRAGMA user_version")
    is_ours = await db.value("PRAGMA application_id") == _APPLICATION_ID
    if not is_ours and (version or await db.row("SELECT 1 FROM sqlite_master LIMIT 1")):
        raise UnusableDatabase(
            f"{path} is another program's database; set ADUT_DATABASE to a different file."
        )
    if version > len(migrations()):
        raise NewerDatabase(
            f"The database {path} was written by a newer Adut; upgrade Adut, or restore an older backup."
        )
    return version


@asynccontextmanager
async def draft_copy(db: Connection, folder: Path) -> AsyncIterator[Path]:
    """Yields a whole copy in one file, under a temporary name. The caller gives it its real one."""
    with files.draft_in(folder) as draft:
        async with aiosqlite.connect(draft, check_same_thread=False) as copy:
            await db.raw.backup(copy)
            await copy.execute_fetchall("PRAGMA journal_mode = DELETE")
        yield draft


def _make_if_missing(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(files.OWNER_ONLY)
    # SQLite would find out too, but leave files behind that stay read-only once the cause is mended.
    elif not _is_writable(path.resolve()):
        raise PermissionError("it or its folder is read-only")


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


async def _version_before_upgrade(path: Path) -> int:
    """Returns the database's version, and leaves a copy if there is something to upgrade."""
    async with reading(path, {}) as db:
        version = await checked_version(db, path)
        files.close_to_others(path)
        files.clear_drafts(path.parent)
        if 0 < version < len(migrations()):
            async with draft_copy(db, path.parent) as draft:
                draft.replace(f"{path}.v{version}.bak")
    return version


async def _prepare(db: Connection, path: Path, version: int) -> None:
    await db.rows("PRAGMA journal_mode = WAL")
    await db.run("PRAGMA foreign_keys = ON")
    # An acknowledged move must survive a power cut too, not only a crash.
    await db.run("PRAGMA synchronous = FULL")
    await db.rows("PRAGMA secure_delete = ON")
    pending = "\n;".join(migration.read_text(encoding="utf-8") for migration in migrations()[version:])
    try:
        # They share one transaction, so that after a failure the version that ran before still can.
        # With nothing pending it is still a write, which shows up a full disk before the first move does.
        await db.raw.executescript(
            f"BEGIN IMMEDIATE; {pending}\n;"
            f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {len(migrations())}; COMMIT;"
        )
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            raise
        raise UnusableDatabase(
            f"The database {path} could not be upgraded ({error}) and is unchanged; "
            "go back to the Adut that you ran before, and report this."
        ) from error
