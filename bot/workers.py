"""Worker processes, for work that would hold up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextvars import ContextVar
from functools import partial
from multiprocessing.process import BaseProcess
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


asker: ContextVar[int] = ContextVar("asker", default=0)
"""This is the id of the person for whom work is done, or 0 for the bot itself."""
_THE_PROCESS = -1


class WorkerFailed(Exception):
    """The work's turn did not come in time, or the worker died or hung."""


class Worker:
    """Runs work in one process, which is started on first use and again after it dies or hangs.

    Work waits here and not in the pool, where it could be neither dropped nor shared out. Each asker has one
    piece in line at a time, so they take turns.
    """

    def __init__(self, patience: float, hangs_after: float, niceness: int) -> None:
        """Work waits for its turn for up to `patience` seconds. Once it runs, its result is used."""
        self._patience = patience
        self._hangs_after = hangs_after
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._closed = False

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        own_turn, process = (
            self._turns.setdefault(key, asyncio.Lock()) for key in (asker.get(), _THE_PROCESS)
        )
        try:
            async with asyncio.timeout(self._patience) as waiting, own_turn, process:
                waiting.reschedule(None)
                return await self._carry_out(partial(work, *args, **kwargs))
        except TimeoutError as error:
            raise WorkerFailed from error

    async def _carry_out(self, work: Callable[[], T]) -> T:
        if self._closed:
            raise WorkerFailed
        try:
            async with asyncio.timeout(self._hangs_after):
                return await asyncio.wrap_future(self._submit(work))
        except (BrokenExecutor, OSError) as error:  # A timeout is an OSError too.
            log.warning("A worker is replaced (%s)", type(error).__name__)
            for process in self._processes:
                process.kill()
            self._shut_down()
            raise WorkerFailed from error

    def _submit(self, work: Callable[[], T]) -> Future[T]:
        if self._pool:
            return self._pool.submit(work)
        # A forked child would inherit the database's lock.
        context, others = multiprocessing.get_context("spawn"), multiprocessing.active_children()
        self._pool = ProcessPoolExecutor(1, context, _prepare, (self._niceness,))
        future = self._pool.submit(work)
        # A pool has no way to kill its process, nor to name it.
        self._processes = set(multiprocessing.active_children()) - set(others)
        return future

    async def try_run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Returns None instead of raising WorkerFailed, for work whose result is optional."""
        try:
            return await self.run(work, *args, **kwargs)
        except WorkerFailed:
            log.warning("A worker's %s was late or lost", work.__name__)
            return None

    def close(self) -> None:
        self._closed = True
        self._shut_down()

    def _shut_down(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool, self._processes = None, set()


class Workers:
    """There are two workers, so that a live move never waits behind a review or a picture."""

    def __init__(self) -> None:
        # A search that has waited longer would end after the usual pace, and hold up the next person.
        self.live = Worker(patience=1, hangs_after=20, niceness=2)
        self.background = Worker(patience=90, hangs_after=60, niceness=6)

    def close(self) -> None:
        self.live.close()
        self.background.close()


def _prepare(niceness: int) -> None:
    # Ctrl-C reaches the whole process group; the parent decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
