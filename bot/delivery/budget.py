"""Keeping under Discord's global limit, and deciding what goes first."""

import asyncio
from collections import deque
from collections.abc import Callable
from enum import IntEnum

from bot.clock import Clock, Work

# Discord allows 50 a second. The margin is for discord.py's own retries and for uneven travel times.
_REQUESTS = 45
_WINDOW_SECONDS = 1.1


class Budget:
    """For requests made with the bot's token. Those made with an interaction's are exempt."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._slots: deque[float] = deque(maxlen=_REQUESTS)

    async def take(self) -> None:
        now = self._clock.now()
        slot = max(now, self._slots[0] + _WINDOW_SECONDS) if len(self._slots) == _REQUESTS else now
        # No more are ever waiting than a few windows hold, so a longer wait means the clock was set back.
        slot = min(slot, now + 5 * _WINDOW_SECONDS)
        self._slots.append(slot)
        if slot > now:
            await asyncio.sleep(slot - now)


class Urgency(IntEnum):
    TURN = 0
    """Somebody is about to move from this message."""
    ORDINARY = 1


class Lane:
    """Runs a bounded number of jobs at once: urgent ones first, the others in turn.

    A job draws its message only when it starts, so whatever changes while it waits merges into one edit.
    """

    def __init__(self, clock: Clock, capacity: int) -> None:
        self._clock = clock
        self._free = capacity
        self._queues: list[deque[Callable[[], Work]]] = [deque() for _ in Urgency]

    def offer(self, job: Callable[[], Work], urgency: Urgency) -> None:
        self._queues[urgency].append(job)
        self._start_next()

    def _start_next(self) -> None:
        queue = next(filter(None, self._queues), None)
        if queue and self._free and not self._clock.stopped:
            self._free -= 1
            self._clock.spawn(self._run(queue.popleft()))

    async def _run(self, job: Callable[[], Work]) -> None:
        try:
            await job()
        finally:
            self._free += 1
            self._start_next()
