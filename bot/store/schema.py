"""Opening a database, and bringing it up to this version."""

import os
import re
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

_APPLICATION_ID = int.from_bytes(b"Adut")
_MIGRATIONS = Path(__file__).with_name("migrations")
# Well under the three seconds that Discord allows for an answer.
_BUSY_SECONDS = 0.8
_USUAL_ADVICE = "set ADUT_DATABASE to a file that this user may write, in a folder that it may write"
_ADVICE = {
    sqlite3.SQLITE_BUSY: "close the program that holds it open",
    sqlite3.SQLITE_CORRUPT: "restore a backup",
    sqlite3.SQLITE_FULL: "free some space on its disk",
    sqlite3.SQLITE_NOTADB: "restore a backup, or set ADUT_DATABASE to a different file",
}


class UnusableDatabase(Exception):
    """Its message is one sentence that says what to do."""


def migrations() -> list[Path]:
    return sorted(_MIGRATIONS.glob("[0-9]*.sql"))


def connect(path: Path) -> sqlite3.Connection:
    # Each connection is used by one thread at a time, though not always by the one that opened it.
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One committed state of an existing database, which stays byte for byte as it is."""
    real = path.resolve()
    if Path(f"{real}-wal").exists():
        mode = "ro"  # On closing, a writer would fold that log into the file.
    elif _is_writable(real):
        mode = "rw"  # A reader would leave an empty log behind.
    else:
        mode = "ro&immutable=1"  # With no log, no bot is running; and this makes none.
    # SQLite takes the server of a Windows share only as a part of the path.
    address = re.sub(r"^file://(?!/)", "file:////", real.as_uri())
    with closing(sqlite3.connect(f"{address}?mode={mode}", uri=True, isolation_level=None)) as connection:
        connection.execute("PRAGMA query_only = ON")
        connection.execute("BEGIN")
        yield connection


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns what the disk or SQLite raises into an UnusableDatabase."""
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


def open_for_writing(path: Path) -> sqlite3.Connection:
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite would find out too, but leave files behind that stay read-only once the cause is mended.
        if path.exists() and not _is_writable(path.resolve()):
            raise PermissionError("it or its folder is read-only")
        version = _version_before_upgrade(path) if path.exists() else 0
        connection = connect(path)
        try:
            _prepare(connection, path, version)
        except BaseException:
            connection.close()
            raise
    return connection


def checked_version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    is_ours = connection.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID
    if not is_ours and (version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise UnusableDatabase(
            f"{path} is another program's database; set ADUT_DATABASE to a different file."
        )
    if version > len(migrations()):
        raise UnusableDatabase(
            f"The database {path} was written by a newer Adut; upgrade Adut, or restore an older backup."
        )
    return version


@contextmanager
def draft_copy(connection: sqlite3.Connection, folder: Path) -> Iterator[Path]:
    """A whole copy in one file, under a passing name: whoever asked for it gives it its real one."""
    handle, name = tempfile.mkstemp(".partial", ".adut-", folder)
    os.close(handle)
    try:
        with closing(sqlite3.connect(name)) as copy:
            connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        yield Path(name)
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            Path(name + suffix).unlink(missing_ok=True)


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _version_before_upgrade(path: Path) -> int:
    """Leaves a copy if there is something to upgrade."""
    with reading(path) as connection:
        version = checked_version(connection, path)
        if 0 < version < len(migrations()):
            with draft_copy(connection, path.parent) as draft:
                draft.replace(f"{path}.v{version}.bak")
    return version


def _prepare(connection: sqlite3.Connection, path: Path, version: int) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    # An acknowledged move must survive a power cut too, not only a crash.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")
    pending = "\n;".join(migration.read_text(encoding="utf-8") for migration in migrations()[version:])
    try:
        # One transaction for them all, so that after a failure the version that ran before still can.
        # With nothing pending it is still a write, which shows up a full disk before the first move does.
        connection.executescript(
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
