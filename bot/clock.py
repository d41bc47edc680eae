"""The one source of time and of background work, so that a simulator can move both."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from datetime import datetime
from typing import Any

log = logging.getLogger(__name__)

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

# Discord's time comes in whole seconds and after a delay, so a smaller difference proves nothing.
_TOLERANCE_SECONDS = 30

Work = Coroutine[Any, Any, object]


class Clock:
    """Times are UTC seconds since 1970. Work is timers and short-lived tasks, never a parked coroutine."""

    def __init__(self, utcnow: Callable[[], datetime]) -> None:
        self._utcnow = utcnow
        self._tasks: set[asyncio.Task[object]] = set()
        self._steady_to_discord: float | None = None
        self.stopped = False

    def now(self) -> float:
        """Returns the machine's time while it agrees with Discord's, and otherwise Discord's.

        Discord's is carried forward on the steady clock, so setting the machine's clock does not move it.
        """
        machine = self._utcnow().timestamp()
        if self._steady_to_discord is None:
            return machine
        discord = self.steady() + self._steady_to_discord
        return machine if abs(machine - discord) <= _TOLERANCE_SECONDS else discord

    def adjust(self, discord: float) -> None:
        """Takes the time that Discord has just given."""
        known, offset = self._steady_to_discord, discord - self.steady()
        if known is None or abs(offset - known) > _TOLERANCE_SECONDS:
            self._steady_to_discord = offset
            if abs(error := self._utcnow().timestamp() - discord) > _TOLERANCE_SECONDS:
                log.warning("The machine's clock is off by %+.0f s, so the bot goes by Discord's", error)

    def catch_up(self, discord: float) -> None:
        """Takes the time of an event. An event can arrive late, so it never sets Discord's time back."""
        if self._steady_to_discord is None or discord > self.steady() + self._steady_to_discord:
            self.adjust(discord)

    def steady(self) -> float:
        """Returns a time for measuring spans, which does not jump when the machine's clock is set."""
        return time.monotonic()

    def after(self, seconds: float, work: Callable[[], Work | None]) -> asyncio.TimerHandle:
        """Calls `work`, and runs it as a task if it is a coroutine function."""
        return asyncio.get_running_loop().call_later(max(0.0, seconds), self._fire, work)

    def spawn(self, work: Work) -> None:
        if self.stopped:
            work.close()
            return
        self._tasks.add(asyncio.create_task(self.run(work)))

    async def run(self, work: Work) -> None:
        """Runs the work in the current task, which `stop` then waits for. A failure goes to the log."""
        task = asyncio.current_task()
        assert task is not None
        self._tasks.add(task)
        try:
            await work
        except Exception:
            log.exception("Background work failed")
        finally:
            self._tasks.discard(task)

    async def stop(self, patience: float) -> None:
        """Starts nothing new, and gives the work under way `patience` seconds to finish."""
        self.stopped = True
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=patience)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _fire(self, work: Callable[[], Work | None]) -> None:
        if not self.stopped and (started := work()) is not None:
            self.spawn(started)
