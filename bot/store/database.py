"""The database's threads. Writes have one owner, which commits whatever is waiting together."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.store import schema
from bot.text.language import N_
from bot.text.refusals import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[sqlite3.Connection, P], T]
_Write = Callable[[sqlite3.Connection], Any]
_Outcome = tuple[Any, Exception | None]
_Waiting = tuple[_Write, asyncio.Future[Any]]

_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_UNWRITABLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


class StoreUnavailable(Refusal):
    pass


class Database:
    """A query is a plain function of a connection, and runs whole in a thread: no await splits it."""

    def __init__(self, path: Path, commit_gap: float = 0) -> None:
        """Commits start at least `commit_gap` seconds apart, so that on a busy bot moves share them."""
        self._path = path
        self._commit_gap = commit_gap
        self._next_commit = 0.0
        self._write_thread = ThreadPoolExecutor(1, "database-write")
        self._read_thread = ThreadPoolExecutor(1, "database-read")
        self._waiting: deque[_Waiting] = deque()
        self._committing = False
        self._connections: list[sqlite3.Connection] = []
        self.is_failing = False

    async def open(self) -> None:
        loop = asyncio.get_running_loop()
        self._writer = await loop.run_in_executor(self._write_thread, schema.open_for_writing, self._path)
        self._reader = schema.connect(self._path)
        self._reader.execute("PRAGMA query_only = ON")
        self._connections = [self._reader, self._writer]

    def close(self) -> None:
        self._read_thread.shutdown(cancel_futures=True)
        self._write_thread.shutdown()
        for connection in self._connections:
            connection.close()

    async def read(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Sees one committed state throughout, and never holds up a write."""

        def in_snapshot() -> T:
            self._reader.execute("BEGIN")
            try:
                return query(self._reader, *args, **kwargs)
            finally:
                self._reader.rollback()

        return await asyncio.get_running_loop().run_in_executor(self._read_thread, in_snapshot)

    async def write(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """All or nothing, and on disk when it returns. Moves queue behind it, so keep it short."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda connection: query(connection, *args, **kwargs), done))
        self._commit_waiting()
        return await done

    def _commit_waiting(self) -> None:
        if self._committing or not self._waiting:
            return
        commit = asyncio.get_running_loop().run_in_executor(self._write_thread, self._commit_batch)
        self._committing = True
        commit.add_done_callback(self._report)

    def _report(self, commit: asyncio.Future[list[tuple[_Waiting, _Outcome]]]) -> None:
        self._committing = False
        for (_, done), (value, error) in commit.result():
            if done.cancelled():
                continue
            if error:
                done.set_exception(error)
            else:
                done.set_result(value)
        self._commit_waiting()

    def _commit_batch(self) -> list[tuple[_Waiting, _Outcome]]:
        # Not `monotonic`, which a simulator moves.
        if (early := self._next_commit - time.perf_counter()) > 0:
            time.sleep(early)
        self._next_commit = time.perf_counter() + self._commit_gap
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        return list(zip(batch, self._commit([write for write, _ in batch]), strict=True))

    def _commit(self, writes: list[_Write]) -> list[_Outcome]:
        try:
            self._writer.execute("BEGIN IMMEDIATE")
            outcomes = [self._attempt(write) for write in writes]
            self._writer.execute("COMMIT")
        except sqlite3.Error as error:
            if self._writer.in_transaction:
                self._writer.rollback()
            if not self.is_failing:
                log.warning("The database cannot be written (%s); moves are refused until it can", error)
            self.is_failing = True
            return [(None, _refusal(error) or error) for _ in writes]
        self.is_failing = False
        return outcomes

    def _attempt(self, write: _Write) -> _Outcome:
        """A write that fails by its own fault must not take the others in its batch with it."""
        self._writer.execute("SAVEPOINT one")
        try:
            outcome: _Outcome = (write(self._writer), None)
        except Exception as error:
            if _refusal(error):
                raise
            self._writer.execute("ROLLBACK TO one")
            outcome = (None, error)
        self._writer.execute("RELEASE one")
        return outcome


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
