"""A message that follows the table: one write at a time, always of the latest state."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from bot.delivery.api import Handle
from bot.delivery.budget import Urgency
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.request import Request
from bot.delivery.scene import Scene
from bot.store.database import StoreUnavailable
from bot.ui.layout import Layout

log = logging.getLogger(__name__)

_LONGEST_BACKOFF_SECONDS = 60
_TRIES_AFTER_THE_END = 8
LATE_ARRIVAL_SECONDS = 30


class LiveMessage(ABC):
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.wires = scene.wires
        self.handle: Handle | None = None
        self.shown: Layout | None = None
        """None when we cannot be sure what Discord holds."""
        self._stale = False
        self._running = False
        self._queued: Urgency | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._second_look: asyncio.TimerHandle | None = None
        self._writers = 0
        self._crossed = False
        self._written_at = 0.0
        self._retry_at = 0.0
        self._failures = 0

    @abstractmethod
    def draw(self) -> Layout: ...

    @abstractmethod
    async def sync(self) -> None:
        """Makes Discord show what `draw` gives, making no request if it already does."""

    @abstractmethod
    async def recover(self, failure: Failure) -> None:
        """From a failure that trying again would not mend."""

    @abstractmethod
    def gap_seconds(self) -> float:
        """Changes that come closer together than this are merged."""

    def urgency(self) -> Urgency:
        return Urgency.ORDINARY

    def needs_budget(self) -> bool:
        return False

    def has_work(self) -> bool:
        """A quick no, which spares a task."""
        return True

    @property
    def is_idle(self) -> bool:
        return not (self._stale or self._running or self._writers or self._second_look)

    @property
    def live_handle(self) -> Handle | None:
        return self.handle if self.handle and self.scene.is_alive(self.handle.token) else None

    def touch(self) -> None:
        """Something may have changed."""
        if self._running or self._writers or self.has_work():
            self._stale = True
            self._schedule()

    def back_off(self, failures: int) -> None:
        self._retry_at = self.wires.clock.now() + min(2 ** min(failures, 10) / 2, _LONGEST_BACKOFF_SECONDS)

    async def answer(self, request: Request) -> None:
        """Answers a tap on this message by redrawing it, and keeps the tap's token for later edits."""
        try:
            with self.writing():
                layout = self.draw()
                handle = await request.update(layout)
                self.adopt(handle, layout)
        except Undelivered as error:
            if error.failure is not Failure.MESSAGE_GONE:
                raise

    def adopt(self, handle: Handle, layout: Layout) -> None:
        self.handle, self.shown = handle, layout

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Around every request that changes the message. Two at once may land in either order."""
        self.doubt_writes()
        self._writers += 1
        try:
            yield
        except Undelivered as error:
            self.shown, self._stale = None, True
            if error.failure is Failure.UNSURE:
                self.look_again_later()
            raise
        finally:
            self._writers -= 1
            self._written_at = self.wires.clock.now()
            if self._crossed and not self._writers:
                self._crossed, self.shown, self._stale = False, None, True
            self._schedule()

    def doubt_writes(self) -> None:
        """Whatever is being written now is written once more."""
        self._crossed |= self._writers > 0

    def look_again_later(self) -> None:
        """A request that got no reply may still land, on top of newer ones."""

        def redraw() -> None:
            self._second_look = self.shown = None
            self._stale = True
            self._schedule()

        if self._second_look:
            self._second_look.cancel()
        self._second_look = self.wires.clock.after(LATE_ARRIVAL_SECONDS, redraw)

    def _schedule(self) -> None:
        if self._running or self._writers:
            return
        if not self._stale:
            self.scene.on_idle()
            return
        urgency = self.urgency()
        if self._queued is not None and self._queued <= urgency:
            return
        if self._timer:
            self._timer.cancel()
        gap = self.gap_seconds() if self.wires.merges_edits else 0
        wait = max(self._written_at + gap, self._retry_at) - self.wires.clock.now()
        if wait > 0:
            self._timer = self.wires.clock.after(min(wait, _LONGEST_BACKOFF_SECONDS), self._queue)
        else:
            self._queue()

    def _queue(self) -> None:
        self._timer, self._queued = None, self.urgency()
        (self.wires.limited if self.needs_budget() else self.wires.exempt).offer(self._run, self._queued)

    async def _run(self) -> None:
        # Once it became urgent it was queued a second time, and only the first to arrive counts.
        was_queued, self._queued = self._queued is not None, None
        if not (was_queued and self._stale) or self._running or self._writers:
            return
        self._running, self._stale = True, False
        try:
            await self._sync_or_recover()
        except StoreUnavailable:
            self._try_again()
        finally:
            self._running = False
            self._schedule()

    async def _sync_or_recover(self) -> None:
        handle = self.handle
        try:
            await self.sync()
        except Undelivered as error:
            self._stale = False
            if error.failure is Failure.REJECTED:
                log.error("Discord rejected a message of table %x (%s)", self.scene.table.id, error)
            elif error.failure is Failure.UNSURE:
                log.info("A message of table %x will be tried again (%s)", self.scene.table.id, error)
                self._try_again()
            elif self.handle is not handle and error.failure in (Failure.TOKEN_DEAD, Failure.MESSAGE_GONE):
                self._stale = True  # A tap has replaced what failed.
            else:
                # The first recovery is at once. If that fails too, even recoveries slow down.
                self._try_again(at_once=not self._failures)
                await self.recover(error.failure)
        else:
            self._failures = 0

    def _try_again(self, at_once: bool = False) -> None:
        self._failures += 1
        self._stale = not (self.scene.table.ending and self._failures > _TRIES_AFTER_THE_END)
        if not self._stale and self._second_look:
            self._second_look.cancel()
            self._second_look = None
        if not at_once:
            self.back_off(self._failures)
