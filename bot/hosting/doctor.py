"""`adut doctor`: what would keep the bot from running, found without changing anything."""

import asyncio
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from bot.engine.notation import printable
from bot.games.registry import GAMES
from bot.hosting import token
from bot.hosting.errors import CannotRun
from bot.hosting.findings import Finding, ok, problem, warning
from bot.settings import BadSetting, Settings, misspelt_names
from bot.store import files, maintenance, schema

_MEGABYTE = 1_000_000
_LITTLE_ROOM = 100 * _MEGABYTE


def examine(report: Callable[[Finding], None], online: bool, channel_id: int | None) -> None:
    try:
        settings = Settings()
    except BadSetting as error:
        report(problem(str(error)))
        return
    for finding in _on_this_machine(settings):
        report(finding)
    if online and settings.token.get_secret_value():
        asyncio.run(_ask_discord(report, settings, channel_id))


async def _ask_discord(report: Callable[[Finding], None], settings: Settings, channel_id: int | None) -> None:
    # It loads the whole bot, which the other checks do without.
    from bot.hosting.online import visit

    async for finding in visit.findings(settings, channel_id):
        report(finding)


def _on_this_machine(settings: Settings) -> Iterator[Finding]:
    yield from _about_settings(settings)
    database = settings.database.absolute()
    try:
        with schema.explained(database):
            yield from _about_the_disk(database)
            yield from _about_the_database(database)
    except schema.UnusableDatabase as error:
        yield problem(str(error))


def _about_settings(settings: Settings) -> Iterator[Finding]:
    warnings = misspelt_names()
    try:
        token.require(settings)
    except CannotRun as error:
        warnings = [sentence for sentence in warnings if sentence != str(error)]
        yield problem(str(error))
    else:
        # The Portal's other values, which get pasted by mistake, have no dots.
        if settings.token.get_secret_value().count(".") == 2:
            yield ok("The token is set.")
        else:
            warnings.append(
                "DISCORD_TOKEN lacks a bot token's three dotted parts; copy it from the Portal's Bot page."
            )
    yield from map(warning, warnings)
    yield ok(f"Automatic moves wait {settings.pace_seconds:g} s.")
    where = f"on port {settings.health_port} of {settings.health_host}" if settings.health_port else "off"
    yield ok(f"Daily backups kept: {settings.backups_kept}.")
    yield ok(f"Health and metrics are {where}.")


def _about_the_disk(database: Path) -> Iterator[Finding]:
    folder = next(parent for parent in database.parents if parent.exists())
    if not folder.is_dir():
        raise schema.UnusableDatabase(f"{folder} is a file, not a folder; set ADUT_DATABASE to another path.")
    # SQLite's log and Adut's lock are beside the database, and a run as root leaves them root's.
    for path in (folder, *(Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", ".lock"))):
        if path.exists() and not os.access(path, os.W_OK):
            yield problem(
                f"This user may not write {path}; change its owner, or set ADUT_DATABASE to another path."
            )
    if (free := shutil.disk_usage(folder).free) < _LITTLE_ROOM:
        yield warning(f"Only {free // _MEGABYTE} MB are free in {folder}; moves are refused once it is full.")


def _about_the_database(database: Path) -> Iterator[Finding]:
    asyncio.run(schema.refuse_if_lost(database))
    if not database.exists():
        yield ok(f"There is no database at {database} yet; adut run makes one.")
        return
    version, contents = asyncio.run(maintenance.examine(database, GAMES))
    yield ok(f"The database {database} is sound, at version {version}.")
    for path in files.open_to_others(database):
        yield warning(f"Other users may read {path}; the next start closes it to them, if this user owns it.")
    if contents is None:
        yield ok(f"The next start upgrades it to version {len(schema.migrations())}.")
        return
    yield ok(f"Open tables: {contents.open_tables}. Ended games: {contents.ended_games}.")
    for table_id, reason in contents.damaged.items():
        yield warning(f"Table {table_id:x} is damaged, so the bot sets it aside ({printable(reason)}).")
