"""Sets the interpreter up for many tables at once."""

import asyncio
import gc
import sys
import time

# Taps come in bursts, and above this share of a core those begin to wait for each other.
_BUSY_SHARE = 0.5
# Letting onlookers wait saves up to a third, which must not by itself end the shortage.
_CALM_SHARE = 0.35
_READING_SECONDS = 3


class CpuGauge:
    """Watches how much of a core this process uses. Its workers do not count."""

    def __init__(self) -> None:
        self._read_at, self._used, self._is_short = time.monotonic(), time.process_time(), False

    def is_short(self) -> bool:
        now = time.monotonic()
        if now - self._read_at >= _READING_SECONDS:
            used = time.process_time()
            share = (used - self._used) / (now - self._read_at)
            self._is_short = share > (_CALM_SHARE if self._is_short else _BUSY_SHARE)
            self._read_at, self._used = now, used
        return self._is_short


def new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # There is none for Windows.
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def keep_pauses_short() -> None:
    # Every table waits for the collector. A move leaves it nothing, so it comes only once much has piled up.
    gc.set_threshold(100_000, 2, 10)
    # The database's thread waits this long for a busy event loop, at every row.
    sys.setswitchinterval(0.0003)


def freeze_loaded() -> None:
    """Spares the collector a walk through all that start-up made, during which every table would wait."""
    gc.freeze()
