"""When a message's next write may start: changes merge, failures back off, and urgent writes go first."""

import asyncio
import math
from functools import partial
from typing import NamedTuple

from bot.clock import Clock
from bot.delivery.budget import Job, JobQueue, Urgency

_LONGEST_BACKOFF_SECONDS = 60


class _Queued(NamedTuple):
    queue: JobQueue
    job: Job
    urgency: Urgency


class Pacer:
    def __init__(self, clock: Clock, merges_edits: bool) -> None:
        self._clock = clock
        self._merges_edits = merges_edits
        self._timer: asyncio.TimerHandle | None = None
        self._queued: _Queued | None = None
        self._written_at = self._retry_at = -math.inf

    def wrote(self) -> None:
        self._written_at = self._clock.steady()

    def back_off(self, failures: int) -> None:
        self._retry_at = self._clock.steady() + min(2 ** min(failures, 10) / 2, _LONGEST_BACKOFF_SECONDS)

    def start(self, write: Job, queue: JobQueue, urgency: Urgency, gap: float) -> None:
        """Queues one write, however often it is asked, for at least `gap` seconds after the last."""
        if self._queued and self._queued.urgency <= urgency:
            return
        if self._timer:
            self._timer.cancel()
        wait = max(self._written_at + gap * self._merges_edits, self._retry_at) - self._clock.steady()
        offer = partial(self._offer, write, queue, urgency)
        if wait > 0:
            self._timer = self._clock.after(wait, offer)
        else:
            offer()

    def cancel(self) -> None:
        """Forgets the write that is waiting, if there is one."""
        if self._timer:
            self._timer.cancel()
        if queued := self._queued:
            queued.queue.withdraw(queued.job, queued.urgency)
        self._timer = self._queued = None

    def _offer(self, write: Job, queue: JobQueue, urgency: Urgency) -> None:
        self.cancel()
        self._queued = _Queued(queue, partial(self._run, write), urgency)
        queue.offer(self._queued.job, urgency)

    async def _run(self, write: Job) -> None:
        self.cancel()
        await write()
