"""Sets the interpreter up for many tables at once."""

import asyncio
import gc
import sys


def new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # There is none for Windows.
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def keep_pauses_short() -> None:
    # Every table waits for the collector. Its young rounds are kept short, and its full ones rare.
    gc.set_threshold(15_000, 2, 200)
    # The database's thread waits this long for a busy event loop, at every row.
    sys.setswitchinterval(0.0003)


def freeze_loaded() -> None:
    """Spares the collector a walk through all that start-up made, during which every table would wait."""
    gc.freeze()
