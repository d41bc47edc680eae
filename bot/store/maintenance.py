"""Examines and copies a database on separate connections, so that the bot may be running on it."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from bot.engine.game import Games
from bot.store import files, schema
from bot.store.connection import Connection
from bot.store.tables import load_all


class Contents(NamedTuple):
    open_tables: int
    ended_games: int
    damaged: dict[int, str]
    """This says why each table has been set aside, or will be at the next start."""


class Examination(NamedTuple):
    version: int
    contents: Contents | None
    """This is None until the database has been brought up to this version."""


async def examine(path: Path, games: Games) -> Examination:
    """Raises UnusableDatabase if the bot could not rely on it."""
    with schema.explained(path):
        async with schema.reading(path, games) as db:
            version = await schema.checked_version(db, path)
            await _check_integrity(db, path)
            return Examination(version, await _contents(db) if version == len(schema.migrations()) else None)


async def back_up(path: Path, destination: Path) -> None:
    """The copy is one committed state. It appears whole and checked, or not at all.

    Raises FileExistsError rather than replace a file.
    """
    with schema.explained(path):
        async with schema.reading(path, {}) as db:
            if not await schema.checked_version(db, path):
                raise schema.UnusableDatabase(f"The database {path} is empty, so there is nothing to copy.")
    try:
        async with schema.reading(path, {}) as db, schema.draft_copy(db, destination.parent) as draft:
            async with schema.reading(draft, {}) as copy:
                await _check_integrity(copy, path)
            files.give_name(draft, destination)
    except sqlite3.Error as error:
        # Damage is the database's; anything else is the destination's.
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT:
            raise schema.unusable(path, error) from error
        raise


async def damage_in(db: Connection) -> str | None:
    """Returns the first fault that SQLite finds in the file, if any."""
    finding: str = await db.value("PRAGMA integrity_check(1)")
    return None if finding == "ok" else finding.splitlines()[-1]


async def _check_integrity(db: Connection, path: Path) -> None:
    if damage := await damage_in(db):
        raise schema.UnusableDatabase(f"The database {path} is damaged ({damage}); restore a backup.")


async def _contents(db: Connection) -> Contents:
    tables, failing = await load_all(db, now=0)
    set_aside = dict(await db.rows("SELECT id, damage FROM tables WHERE damage IS NOT NULL"))
    return Contents(len(tables), await db.value("SELECT count(*) FROM games"), set_aside | failing)
