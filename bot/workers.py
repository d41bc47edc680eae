"""Worker processes, for work that would hold up the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class WorkerFailed(Exception):
    """The worker was late, or died."""


class Worker:
    """One process with a queue, started on first use and again after it dies."""

    def __init__(self, patience: float, niceness: int) -> None:
        self._patience = patience
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._closed = False

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if self._closed:
            raise WorkerFailed
        if self._pool is None:
            # A forked child would inherit the database's lock.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, _prepare, (self._niceness,))
        pool = self._pool
        try:
            async with asyncio.timeout(self._patience):
                return await asyncio.get_running_loop().run_in_executor(pool, partial(work, *args, **kwargs))
        except TimeoutError as error:
            raise WorkerFailed from error
        except (BrokenExecutor, OSError) as error:
            if self._pool is pool:
                self._pool = None
            pool.shutdown(wait=False)
            raise WorkerFailed from error

    def close(self) -> None:
        self._closed = True
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


class Workers:
    """Two queues, so that a live move never waits behind a review or a picture."""

    def __init__(self) -> None:
        self.live = Worker(patience=3, niceness=2)
        self.background = Worker(patience=60, niceness=6)

    def close(self) -> None:
        self.live.close()
        self.background.close()


def _prepare(niceness: int) -> None:
    # Ctrl-C reaches the whole process group; the parent decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
