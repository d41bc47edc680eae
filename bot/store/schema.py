"""Opening a database, and bringing it up to this version."""

import sqlite3
from contextlib import closing
from pathlib import Path

_APPLICATION_ID = int.from_bytes(b"Adut")
_MIGRATIONS = Path(__file__).with_name("migrations")
# Well under the three seconds that Discord allows for an answer.
_BUSY_SECONDS = 0.8


class UnusableDatabase(Exception):
    """Its message is one sentence that says what to do."""


def migrations() -> list[Path]:
    return sorted(_MIGRATIONS.glob("[0-9]*.sql"))


def connect(path: Path) -> sqlite3.Connection:
    # Each connection is used by one thread at a time, though not always by the one that opened it.
    connection = sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def open_for_writing(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = connect(path)
        try:
            _prepare(connection, path)
        except BaseException:
            connection.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(
            f"The database {path} cannot be used ({error}); set ADUT_DATABASE to a file that Adut may write."
        ) from error
    return connection


def checked_version(connection: sqlite3.Connection, path: Path) -> int:
    """Only reads, so that a database that is refused stays as it was."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    is_ours = connection.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID
    if not is_ours and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise UnusableDatabase(
            f"{path} is another program's database; set ADUT_DATABASE to a different file."
        )
    if version > len(migrations()):
        raise UnusableDatabase(
            f"The database {path} was written by a newer Adut; upgrade Adut, or restore an older backup."
        )
    return version


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    version = checked_version(connection, path)
    connection.execute("PRAGMA journal_mode = WAL")
    # An acknowledged move must survive a power cut too, not only a crash.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")
    pending = migrations()[version:]
    if pending and version:
        with closing(sqlite3.connect(path.with_name(f"{path.name}.v{version}.bak"))) as copy:
            connection.backup(copy)
    for number, migration in enumerate(pending, version + 1):
        # executescript opens no transaction by itself, and a failure would stay half applied.
        connection.executescript(
            f"BEGIN IMMEDIATE; {migration.read_text(encoding='utf-8')}\n"
            f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
        )
    # A read-only file opens without complaint, so find out now.
    connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
