"""Puts a copy in the database's place."""

import itertools
import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bot.engine.game import Games
from bot.store import deletions, files, maintenance, schema
from bot.store.connection import Connection
from bot.store.keeper import Keeper


class UnfitCopy(Exception):
    """Its message says what is wrong with the file, to follow its name."""


class Restored(NamedTuple):
    kept: Path | None
    """The database that was replaced is now here."""
    deletions: int | None
    """This counts the deletions that the copy had missed, and is None if they could not be read."""
    is_current: bool
    """If false, the copy is an earlier release's, and its deletions wait for the upgrade."""


async def restore(copy: Path, database: Path, games: Games, keepers: Sequence[Keeper]) -> Restored:
    """Nothing changes unless the copy is sound."""
    real = database.resolve()  # noqa: ASYNC240 - nothing else runs
    try:
        async with schema.reading(copy, {}) as db:
            version = await schema.checked_version(db, copy)
            damage = await maintenance.damage_in(db)
    except schema.NewerDatabase:
        raise UnfitCopy("was written by a newer Adut") from None
    except schema.UnusableDatabase:
        raise UnfitCopy("is another program's database") from None
    except sqlite3.Error as error:
        raise UnfitCopy(f"is no sound backup ({error})") from None
    if damage:
        raise UnfitCopy(f"is damaged ({damage})")
    if not version:
        raise UnfitCopy("is empty")
    async with schema.reading(copy, {}) as db, schema.draft_copy(db, real.parent) as draft:
        await _require_unused(real)
        made, is_current = await _deletions_in(real), version == len(schema.migrations())
        async with schema.connect(draft) as raw:
            missed = await deletions.add_missed(Connection(raw, {}), made or [])
        if missed and is_current:
            await _apply_in(draft, games, keepers)
        return Restored(_swap(draft, real), None if made is None else missed, is_current)


async def _deletions_in(database: Path) -> list[deletions.Deletion] | None:
    try:
        async with schema.reading(database, {}) as db:
            return await deletions.load_all(db)
    except (sqlite3.Error, ValueError, TypeError):
        return None


async def _apply_in(draft: Path, games: Games, keepers: Sequence[Keeper]) -> None:
    async with schema.writing(draft, games, keepers) as db:
        await db.run("BEGIN")
        await deletions.apply_missed(db)
        await db.run("COMMIT")
        # Only the one file takes the database's place, so nothing may stay in its log.
        await db.rows("PRAGMA journal_mode = DELETE")
        # This removes the stray copies of their ids, as `Database.scrub` does.
        await db.run("VACUUM")


async def _require_unused(database: Path) -> None:
    """A program that has it open would go on writing to the file that is put aside."""
    if not database.exists():  # noqa: ASYNC240 - nothing else runs
        return
    try:
        async with schema.connect(database) as db:
            await db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        # Anything else is damage, which is what a restore is for.
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise


def _swap(draft: Path, database: Path) -> Path | None:
    """The old files are renamed rather than read, since they may be damaged."""
    names = (Path(f"{database}.replaced-{number}.bak") for number in itertools.count(1))
    kept = next(
        name for name in names if not any(os.path.lexists(f"{name}{end}") for end in ("", *files.COMPANIONS))
    )
    if had_one := database.exists():
        if os.name == "posix" and os.geteuid() == 0:
            # Otherwise the bot's own user could not open what root has restored.
            os.chown(draft, database.stat().st_uid, database.stat().st_gid)
        files.give_name(database, kept)
    # Left in place, the old log would be applied to the restored file.
    for suffix in files.COMPANIONS:
        if (companion := Path(f"{database}{suffix}")).exists():
            companion.rename(f"{kept}{suffix}")
    draft.replace(database)
    files.close_to_others(database)
    return kept if had_one else None
