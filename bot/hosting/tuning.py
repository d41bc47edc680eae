"""How the interpreter is set up for many tables at once."""

import asyncio
import gc


def new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # There is none for Windows.
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def tune_collector() -> None:
    """Call it once, when start-up is over.

    A move makes thousands of objects that die without the collector's help. As it comes, it would keep
    stopping every table to walk through those and through everything that was loaded at the start.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
