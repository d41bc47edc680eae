"""Two connections: one reads, and the other commits whatever writes are waiting together."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from bot.engine.game import Games
from bot.store import schema
from bot.store.connection import Connection
from bot.store.keeper import Keeper
from bot.text.language import N_
from bot.text.refusals import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], Awaitable[T]]

_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_UNWRITABLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_SCRUB_RETRY_SECONDS = 15
# Moves wait while the file is rewritten, so a larger one is left for the night.
_LARGEST_REWRITTEN_AT_ONCE = 32 * 2**20
_REWRITE_OWED_SINCE = "rewrite_owed_since"


class StoreUnavailable(Refusal):
    pass


class _Write(NamedTuple):
    query: Callable[[Connection], Awaitable[Any]]
    done: asyncio.Future[Any]


class Database:
    """Coroutines that share a connection share its transaction, so each connection serves one at a time."""

    def __init__(self, path: Path, games: Games, keepers: Sequence[Keeper], commit_gap: float = 0) -> None:
        """Commits start at least `commit_gap` seconds apart, so that on a busy bot moves share them."""
        self.path = path
        self._games = games
        self.keepers = keepers
        self._commit_gap = commit_gap
        self._waiting: list[_Write] = []
        self._committer: asyncio.Task[None] | None = None
        self._scrub_timer: asyncio.TimerHandle | None = None
        self._scrubber: asyncio.Task[None] | None = None
        self._reading, self._writing = asyncio.Lock(), asyncio.Lock()
        self.copying = asyncio.Lock()
        """A backup holds this. A scrub waits for it before it takes the lock that moves need."""
        self._opened = contextlib.AsyncExitStack()
        self.is_failing = False

    async def open(self) -> None:
        self._writer = await self._opened.enter_async_context(
            schema.writing(self.path, self._games, self.keepers)
        )
        reader = await self._opened.enter_async_context(schema.connect(self.path))
        self._reader = Connection(reader, self._games, self.keepers)
        await self._reader.run("PRAGMA query_only = ON")

    async def close(self) -> None:
        if self._scrubber:
            await self._scrubber
        if self._scrub_timer:
            self._scrub_timer.cancel()
        if self._committer:
            await self._committer
        await self._opened.aclose()

    async def read(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a query that sees one committed state throughout, and never holds up a write."""
        async with self._reading:
            try:
                await self._reader.run("BEGIN")
                return await query(self._reader, *args, **kwargs)
            finally:
                await self._reader.rollback()

    async def write(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a query whole or not at all, and returns once it is on disk. Keep it short: moves wait."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(lambda db: query(db, *args, **kwargs), done))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return await asyncio.shield(done)

    async def scrub(self) -> None:
        """Removes what erased rows leave behind. A large file's stray keys wait for `rewrite_if_owed`."""
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if await self.read(Connection.value, size) <= _LARGEST_REWRITTEN_AT_ONCE:
            await self._rewrite()
        await self.empty_log()

    async def rewrite_if_owed(self, by: float) -> None:
        """Rewrites the file, whatever its size, if an erasure made by that time still waits for that."""
        since = await self.read(Connection.meta, _REWRITE_OWED_SINCE)
        if since is not None and float(since) <= by:
            await self._rewrite()
            await self.empty_log()

    async def _rewrite(self) -> None:
        """SQLite overwrites a deleted row, but only this removes the copies of its key in split pages."""
        async with self.copying, self._writing:
            try:
                await self._writer.run("PRAGMA temp_store = MEMORY")
                await self._writer.run("VACUUM")
                await self._writer.run("DELETE FROM meta WHERE key = ?", (_REWRITE_OWED_SINCE,))
            except (sqlite3.OperationalError, MemoryError) as error:
                log.warning("The database could not be rewritten; that is tried again each day (%r)", error)

    async def empty_log(self) -> None:
        """Empties the write-ahead log, which still holds erased rows.

        That cannot be done while another program is reading, and is then tried again until it works.
        """
        async with self.copying, self._reading, self._writing:
            is_done = await self._truncate_log()
        if self._scrub_timer:
            self._scrub_timer.cancel()
        if not is_done:
            self._scrub_timer = asyncio.get_running_loop().call_later(_SCRUB_RETRY_SECONDS, self._scrub_again)

    def _scrub_again(self) -> None:
        self._scrubber = asyncio.create_task(self.empty_log())

    async def _truncate_log(self) -> bool:
        """Returns whether it worked. It does not wait for another reader, since every move would wait too."""
        await self._writer.rows("PRAGMA busy_timeout = 0")
        try:
            return not await self._writer.value("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.OperationalError:
            return False
        finally:
            await self._writer.rows(f"PRAGMA busy_timeout = {schema.BUSY_MILLISECONDS}")

    async def _commit_waiting(self) -> None:
        while self._waiting:
            next_commit = time.monotonic() + self._commit_gap
            async with self._writing:
                batch, self._waiting = self._waiting, []
                await self._commit(batch)
            if (early := next_commit - time.monotonic()) > 0:
                await asyncio.sleep(early)

    async def _commit(self, batch: list[_Write]) -> None:
        try:
            await self._writer.run("BEGIN IMMEDIATE")
            results = [await write.query(self._writer) for write in batch]
            await self._writer.run("COMMIT")
        except Exception as error:  # noqa: BLE001 - it goes to whoever asked for the write
            with contextlib.suppress(sqlite3.Error, ValueError):  # A closed one raises ValueError.
                await self._writer.rollback()
            await self._fail(batch, error)
        else:
            self.is_failing = False
            for write, result in zip(batch, results, strict=True):
                write.done.set_result(result)

    async def _fail(self, batch: list[_Write], error: Exception) -> None:
        if _refusal(error) and not self.is_failing:
            log.warning("The database cannot be written (%s); moves are refused until it can", error)
            self.is_failing = True
        for write in batch:
            if len(batch) > 1 and not _refusal(error):
                # One of them is at fault, and must not take the others with it.
                await self._commit([write])
            else:
                write.done.set_exception(_refusal(error) or error)


async def owe_rewrite(db: Connection, since: float) -> None:
    """Call it in the transaction that erases someone, so that no crash or restart loses the rewrite."""
    await db.run("INSERT OR IGNORE INTO meta VALUES (?, ?)", (_REWRITE_OWED_SINCE, str(since)))


def _refusal(error: Exception) -> StoreUnavailable | None:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _BUSY:
        return StoreUnavailable(
            N_("The bot's database is locked, so nothing changed. Try again in a moment.")
        )
    if code in _UNWRITABLE:
        return StoreUnavailable(
            N_("The bot's disk is full or cannot be written, so nothing changed. Tell whoever hosts the bot.")
        )
    return None
