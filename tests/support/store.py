"""The store, for tests that have no event loop or cannot wait for theirs."""

import asyncio
import gc
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from bot.features import keepers
from bot.games.registry import GAMES
from bot.store import schema


def finish(work):
    with ThreadPoolExecutor(1) as elsewhere:
        return elsewhere.submit(asyncio.run, work).result()


def start_on(path):
    """Makes or upgrades the database, as a start of the bot does."""

    async def open_and_close():
        async with schema.writing(path, GAMES, keepers()):
            pass

    finish(open_and_close())


def another_program(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def release_files():
    """A closed bot's last cursor lingers in the simulator's garbage, and keeps the database open."""
    gc.collect()
