"""When a message's next write may start: changes merge, failures back off, and urgent writes go first."""

import asyncio
import math
from collections.abc import Callable
from functools import partial

from bot.clock import Clock, Work
from bot.delivery.budget import JobQueue, Urgency

_LONGEST_BACKOFF_SECONDS = 60


class Pacer:
    def __init__(self, clock: Clock, merges_edits: bool) -> None:
        self._clock = clock
        self._merges_edits = merges_edits
        self._timer: asyncio.TimerHandle | None = None
        self._queued: Urgency | None = None
        self._written_at = self._retry_at = -math.inf

    def wrote(self) -> None:
        self._written_at = self._clock.steady()

    def back_off(self, failures: int) -> None:
        self._retry_at = self._clock.steady() + min(2 ** min(failures, 10) / 2, _LONGEST_BACKOFF_SECONDS)

    def start(self, write: Callable[[], Work], queue: JobQueue, urgency: Urgency, gap: float) -> None:
        """Queues one write, however often it is asked, for at least `gap` seconds after the last."""
        if self._queued is not None and self._queued <= urgency:
            return
        if self._timer:
            self._timer.cancel()
        wait = max(self._written_at + gap * self._merges_edits, self._retry_at) - self._clock.steady()
        offer = partial(self._offer, write, queue, urgency)
        if wait > 0:
            self._timer = self._clock.after(wait, offer)
        else:
            offer()

    def _offer(self, write: Callable[[], Work], queue: JobQueue, urgency: Urgency) -> None:
        self._timer, self._queued = None, urgency
        queue.offer(partial(self._run, write), urgency)

    async def _run(self, write: Callable[[], Work]) -> None:
        # A write that became urgent was queued a second time, and only the first to arrive counts.
        was_queued, self._queued = self._queued is not None, None
        if was_queued:
            await write()
