"""`adut doctor`: what would keep the bot from running, found without the network and without a change."""

import os
import shutil
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from bot.games.notation import printable
from bot.hosting import token
from bot.hosting.errors import CannotRun
from bot.settings import BadSetting, Settings, misspelt_names
from bot.store import maintenance, schema

_MEGABYTE = 1_000_000
_LITTLE_ROOM = 100 * _MEGABYTE


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    PROBLEM = "problem"


class Finding(NamedTuple):
    verdict: Verdict
    words: str


def findings() -> Iterator[Finding]:
    try:
        settings = Settings()
    except BadSetting as error:
        yield Finding(Verdict.PROBLEM, str(error))
        return
    yield from _about_settings(settings)
    database = settings.database.absolute()
    try:
        with schema.explained(database):
            yield from _about_the_disk(database)
            yield from _about_the_database(database)
    except schema.UnusableDatabase as error:
        yield Finding(Verdict.PROBLEM, str(error))


def _about_settings(settings: Settings) -> Iterator[Finding]:
    warnings = misspelt_names()
    try:
        token.require(settings)
    except CannotRun as error:
        warnings = [sentence for sentence in warnings if sentence != str(error)]
        yield Finding(Verdict.PROBLEM, str(error))
    else:
        if token.has_usual_shape(settings):
            yield Finding(Verdict.OK, "DISCORD_TOKEN is set; only Discord can tell whether it is valid.")
        else:
            warnings.append(
                "DISCORD_TOKEN lacks a bot token's three dotted parts; copy it from the Portal's Bot page."
            )
    yield from (Finding(Verdict.WARNING, sentence) for sentence in warnings)
    yield Finding(Verdict.OK, f"Automatic moves wait {settings.pace_seconds:g} s.")
    where = f"on port {settings.health_port} of {settings.health_host}" if settings.health_port else "off"
    yield Finding(Verdict.OK, f"Health and metrics are {where}.")


def _about_the_disk(database: Path) -> Iterator[Finding]:
    folder = next(parent for parent in database.parents if parent.exists())
    if not folder.is_dir():
        raise schema.UnusableDatabase(f"{folder} is a file, not a folder; set ADUT_DATABASE to another path.")
    # SQLite's log and Adut's lock are beside the database, and a run as root leaves them root's.
    for path in (folder, *(Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", ".lock"))):
        if path.exists() and not os.access(path, os.W_OK):
            words = f"This user may not write {path}; change its owner, or set ADUT_DATABASE to another path."
            yield Finding(Verdict.PROBLEM, words)
    if (free := shutil.disk_usage(folder).free) < _LITTLE_ROOM:
        words = f"Only {free // _MEGABYTE} MB are free in {folder}; moves are refused once it is full."
        yield Finding(Verdict.WARNING, words)


def _about_the_database(database: Path) -> Iterator[Finding]:
    if not database.exists():
        yield Finding(Verdict.OK, f"There is no database at {database} yet; adut run makes one.")
        return
    version, contents = maintenance.examine(database)
    yield Finding(Verdict.OK, f"The database {database} is sound, at version {version}.")
    if contents is None:
        yield Finding(Verdict.OK, f"The next start upgrades it to version {len(schema.migrations())}.")
        return
    yield Finding(Verdict.OK, f"Open tables: {contents.open_tables}. Ended games: {contents.ended_games}.")
    for table_id, reason in contents.damaged.items():
        words = f"Table {table_id:x} is damaged, so the bot sets it aside ({printable(reason)})."
        yield Finding(Verdict.WARNING, words)
