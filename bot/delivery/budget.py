"""Keeps requests under Discord's global limit, and decides what goes first."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import IntEnum

from bot.clock import Clock, Work

# Discord allows 50 a second. The margin is for the requests that discord.py makes, or repeats, by itself.
_REQUESTS = 44
_WINDOW_SECONDS = 1.0
_SHORTEST_WAIT_SECONDS = 0.02


class Budget:
    """Rations the requests made with the bot's token. Those made with an interaction's are exempt.

    A request keeps its place until a second after its reply. Counted from when they were sent, requests
    that a busy moment held up would reach Discord together with the next ones.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._asked = 0
        self._admitted = _REQUESTS
        self._replies: deque[float] = deque()
        self._held_until = 0.0

    @property
    def seconds_held(self) -> float:
        return max(0.0, self._held_until - self._clock.steady())

    def hold(self, seconds: float) -> None:
        self._held_until = max(self._held_until, self._clock.steady() + seconds)

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        """Waits for a place in the budget. Requests get theirs in the order in which they asked."""
        number, self._asked = self._asked, self._asked + 1
        try:
            while wait := self._seconds_until(number):  # noqa: ASYNC110 - it waits for a time, not an event
                await asyncio.sleep(wait)
            yield
        finally:
            self._replies.append(self._clock.steady())

    def _seconds_until(self, number: int) -> float:
        """Returns 0 if that request's place is free, and otherwise the least time until it can be."""
        now = self._clock.steady()
        if now < self._held_until:
            return self._held_until - now
        while self._replies and self._replies[0] <= now - _WINDOW_SECONDS:
            self._replies.popleft()
            self._admitted += 1
        ahead = number - self._admitted
        if ahead < 0:
            return 0
        replied_at = self._replies[ahead] if ahead < len(self._replies) else now
        return max(replied_at + _WINDOW_SECONDS - now, _SHORTEST_WAIT_SECONDS)


Job = Callable[[], Work]


class Urgency(IntEnum):
    TURN = 0
    """Somebody is about to move from this message."""
    ORDINARY = 1


# A tap takes about twelve rounds of the event loop to be answered, so few jobs get in its way.
_ROUNDS_A_JOB = {Urgency.TURN: 3, Urgency.ORDINARY: 12}


class JobQueue:
    """Runs a bounded number of jobs at once: urgent ones first, the others in turn.

    A job draws its message only when it starts, so whatever changes while it waits merges into one edit.
    Jobs start some rounds of the event loop apart. An idle round takes no time, but when the CPU is short
    the rounds grow long, so taps go first, and ordinary jobs get only what is left.
    """

    def __init__(self, clock: Clock, capacity: int, gives_way_to: "JobQueue | None" = None) -> None:
        """Ordinary jobs also wait for the urgent ones of the queue that this one gives way to."""
        self._clock = clock
        self._gives_way_to = gives_way_to
        self._free = capacity
        self._queues: dict[Urgency, OrderedDict[Job, None]] = {urgency: OrderedDict() for urgency in Urgency}
        self._is_counting = False

    @property
    def is_in_a_hurry(self) -> bool:
        """Says whether an urgent job lacks nothing but its share of the CPU."""
        return bool(self._queues[Urgency.TURN] and self._free)

    def offer(self, job: Job, urgency: Urgency) -> None:
        self._queues[urgency][job] = None
        self._wake()

    def withdraw(self, job: Job, urgency: Urgency) -> None:
        """Takes a job back, unless it has started."""
        self._queues[urgency].pop(job, None)

    def _wake(self) -> None:
        if not self._is_counting:
            self._count(0)

    def _count(self, rounds: int) -> None:
        urgency = Urgency.TURN if self._queues[Urgency.TURN] else Urgency.ORDINARY
        self._is_counting = bool(self._queues[urgency] and self._free) and not self._clock.stopped
        if not self._is_counting:
            return
        if urgency is Urgency.ORDINARY and self._gives_way_to and self._gives_way_to.is_in_a_hurry:
            rounds = 0
        if rounds >= _ROUNDS_A_JOB[urgency]:
            self._free, rounds = self._free - 1, 0
            job, _ = self._queues[urgency].popitem(last=False)
            self._clock.spawn(self._run(job))
        asyncio.get_running_loop().call_soon(self._count, rounds + 1)

    async def _run(self, job: Job) -> None:
        try:
            await job()
        finally:
            self._free += 1
            self._wake()
