"""Examining and copying a database from outside the bot, which may be running on it."""

import os
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import schema
from bot.store.tables import load_all


class Contents(NamedTuple):
    open_tables: int
    ended_games: int
    damaged: dict[int, str]
    """Why each table has been set aside, or will be at the next start."""


class Examination(NamedTuple):
    version: int
    contents: Contents | None
    """None until the database has been brought up to this version."""


def examine(path: Path) -> Examination:
    """Raises UnusableDatabase if the bot could not rely on it."""
    with schema.explained(path), schema.reading(path) as db:
        version = schema.checked_version(db, path)
        _check_integrity(db, path)
        return Examination(version, _contents(db) if version == len(schema.migrations()) else None)


def back_up(path: Path, destination: Path) -> None:
    """The copy is one committed state. It appears whole and checked, or not at all.

    Raises FileExistsError rather than replace a file.
    """
    with schema.explained(path), schema.reading(path) as db:
        schema.checked_version(db, path)
    with schema.reading(path) as db, schema.draft_copy(db, destination.parent) as draft:
        with closing(schema.connect(draft)) as copy, schema.explained(path):
            _check_integrity(copy, path)
        _give_name(draft, destination)


def _check_integrity(db: Connection, path: Path) -> None:
    finding = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if finding != "ok":
        raise schema.UnusableDatabase(
            f"The database {path} is damaged ({finding.splitlines()[-1]}); restore a backup."
        )


def _contents(db: Connection) -> Contents:
    tables, failing = load_all(db, now=0)
    set_aside = dict(db.execute("SELECT id, damage FROM tables WHERE damage IS NOT NULL"))
    return Contents(len(tables), db.execute("SELECT count(*) FROM games").fetchone()[0], set_aside | failing)


def _give_name(draft: Path, destination: Path) -> None:
    try:
        os.link(draft, destination)
    except FileExistsError:
        raise
    except OSError:
        # A memory stick has no hard links. Claiming the name first still keeps other files safe.
        destination.touch(exist_ok=False)
        draft.replace(destination)
