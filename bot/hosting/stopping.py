"""Turns SIGTERM and Ctrl-C into a request to stop, with a deadline that even a stuck loop cannot miss."""

import asyncio
import contextlib
import logging
import os
import signal
import threading
import time
from collections.abc import Iterator

log = logging.getLogger(__name__)

# Docker kills ten seconds after it asks.
DEADLINE_SECONDS = 8.0
# The last is Ctrl-Break, which is how service managers on Windows ask.
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


class Stop:
    def __init__(self) -> None:
        self.is_asked = False
        self._event = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    @contextlib.contextmanager
    def on_signals(self) -> Iterator[None]:
        """The loop's own handlers will not do: Windows has none, and a stuck loop would never run them."""
        before = {number: signal.signal(number, self._signalled) for number in _SIGNALS}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, signal.SIG_IGN if self.is_asked else handler)

    async def wait(self) -> None:
        self._loop = asyncio.get_running_loop()
        if not self.is_asked:
            await self._event.wait()

    def _signalled(self, *_: object) -> None:
        if self.is_asked:
            return
        self.is_asked = True
        threading.Thread(target=_exit_at_deadline, daemon=True).start()
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._event.set)


def _exit_at_deadline() -> None:
    time.sleep(DEADLINE_SECONDS)
    # The log may be the very thing that hangs.
    words = "Stopping took too long, so Adut exits now; every move that was shown is saved"
    farewell = threading.Thread(target=log.warning, args=[words], daemon=True)
    with contextlib.suppress(RuntimeError):  # No thread starts once the interpreter is shutting down.
        farewell.start()
        farewell.join(0.5)
    os._exit(1)
