"""Carries out `adut run`, from the checks before logging in to the exit status."""

import asyncio
import logging
import multiprocessing
import sqlite3
import time
from pathlib import Path

from bot.hosting import logs, tuning
from bot.hosting.backoff import FailedRuns
from bot.hosting.errors import CannotRun
from bot.hosting.session import Session
from bot.hosting.stopping import Stop
from bot.settings import Settings, misspelt_names
from bot.store import schema
from bot.store.database import StoreUnavailable
from bot.store.lock import sole_use_of

log = logging.getLogger(__name__)


def run(settings: Settings, stop: Stop) -> int:
    """Returns the exit status."""
    token, database = settings.token.get_secret_value(), settings.database
    logs.set_up(token)
    tuning.keep_pauses_short()
    for sentence in misspelt_names():
        log.warning(sentence)
    with sole_use_of(database):
        asyncio.run(_check(database))
        failed_runs = FailedRuns(database, token)
        if delay := failed_runs.delay(time.time()):
            log.warning("The last run ended in an error, so this one waits %.0f s before logging in", delay)
        session = Session(settings, stop)
        try:
            _run_to_the_end(session, delay, database)
        except Exception as error:
            failed_runs.add(time.time())
            if isinstance(error, CannotRun | schema.UnusableDatabase):
                raise
            # The traceback goes through the log, which hides tokens.
            log.exception("Adut has crashed; the games are saved, and go on when it is started again")
            return 1
        if session.was_ready:
            failed_runs.clear()
    log.info("Adut has stopped")
    return 0


async def _check(database: Path) -> None:
    """A database that cannot be used is no reason to spend a login."""
    async with schema.writing(database, {}):
        pass


def _run_to_the_end(session: Session, delay: float, database: Path) -> None:
    try:
        with asyncio.Runner(loop_factory=tuning.new_event_loop) as runner:
            runner.run(session.run(delay))
    except StoreUnavailable:
        raise CannotRun(
            f"The database {database} cannot be written; free some space, or close the program that holds it."
        ) from None
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
        raise schema.unusable(database, error) from None
    finally:
        # Python would wait for a review or a chart that nobody will see.
        for worker in multiprocessing.active_children():
            worker.terminate()
