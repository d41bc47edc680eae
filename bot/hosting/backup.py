"""Decides where `adut backup` puts its copy, and says why if it cannot."""

import asyncio
import os
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from bot.hosting.errors import CannotRun
from bot.store import files, maintenance


def back_up(database: Path, wanted: str | None) -> Path:
    if not os.path.exists(database):  # noqa: PTH110 - pathlib's raises in a folder that is closed to us
        raise CannotRun(
            f"There is no database at {database.absolute()}; run this in the bot's folder and as its user, "
            "or set ADUT_DATABASE."
        )
    destination = Path(wanted) if wanted else files.backups_folder(database)
    try:
        if not wanted or wanted.endswith(("/", os.sep)) or destination.is_dir():
            destination /= f"{database.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
        if str(destination.resolve()).startswith(f"{database.resolve()}-"):
            raise CannotRun(f"SQLite keeps names like {destination} for itself; choose another.")
        destination.parent.mkdir(parents=True, exist_ok=True)
        asyncio.run(maintenance.back_up(database, destination))
    except (OSError, sqlite3.Error) as error:
        if os.path.lexists(destination) and isinstance(error, FileExistsError):
            raise CannotRun(f"{destination} exists and is left as it is; choose another name.") from None
        raise CannotRun(
            f"The backup cannot be written to {destination} ({getattr(error, 'strerror', None) or error}); "
            "choose a folder that this user may write and that has room."
        ) from None
    return destination
