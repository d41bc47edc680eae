"""Runs jobs at their time, and tries them again after a failure."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.clock import HOUR, Clock
from bot.text.refusals import Refusal
from bot.workers import WorkerFailed

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = HOUR
# Jobs in line then leave nine tenths of the request budget to the games.
GAP_SECONDS = 0.25

Job = Callable[[], Awaitable[float | None]]
"""A job does whatever is due by what is stored, and returns when it is next due, if ever.

It is safe to run at any time, so the alarm stores nothing: each feature sets its jobs again at a start.
"""


class PutOff(Exception):
    """The job cannot be done now, and is worth trying again."""


@dataclass
class _Entry:
    name: str
    job: Job
    is_in_line: bool
    due: float = math.inf
    failures: int = 0
    timer: asyncio.TimerHandle | None = None
    is_under_way: bool = False


class Alarm:
    """A job never overlaps itself. One that fails is tried again, after twice as long each time."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._entries: dict[str, _Entry] = {}
        self._line: deque[_Entry] = deque()

    def set(self, name: str, job: Job, at: float = 0, *, in_line: bool = False) -> None:
        """Runs the job of that name by `at`, or sooner if it is set so already.

        Jobs that fall due in many servers at once go `in_line`, and take turns.
        """
        entry = self._entries.setdefault(name, _Entry(name, job, in_line))
        entry.due = min(entry.due, at)
        self._arm(entry)

    def reset(self) -> None:
        """Sets every timer again. Call it after an outage, since timers stop while a machine sleeps."""
        for entry in list(self._entries.values()):
            self._arm(entry)

    def _arm(self, entry: _Entry) -> None:
        if entry.timer:
            entry.timer.cancel()
        if entry.is_under_way:
            return
        if entry.due == math.inf:
            del self._entries[entry.name]
        elif (wait := entry.due - self._clock.now()) > 0:
            entry.timer = self._clock.after(wait, partial(self._ring, entry))
        else:
            self._ring(entry)

    def _ring(self, entry: _Entry) -> None:
        entry.is_under_way = True
        if entry.is_in_line:
            self._line.append(entry)
        if not entry.is_in_line or len(self._line) == 1:
            self._clock.spawn(self._run(entry))

    async def _run(self, entry: _Entry) -> None:
        entry.due = math.inf
        try:
            again, entry.failures = await entry.job(), 0
        except Exception as error:
            if not isinstance(error, PutOff | Refusal | WorkerFailed):
                log.exception("%s failed, and will be tried again", entry.name)
            elif not entry.failures:
                log.warning("%s is put off (%s)", entry.name, error)
            again = self._clock.now() + min(FIRST_RETRY_SECONDS * 2**entry.failures, LONGEST_RETRY_SECONDS)
            entry.failures += 1
        entry.due, entry.is_under_way = min(entry.due, math.inf if again is None else again), False
        if entry.is_in_line:
            self._line.popleft()
            if self._line:
                self._clock.after(GAP_SECONDS, partial(self._run, self._line[0]))
        self._arm(entry)
