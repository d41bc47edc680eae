"""How the interpreter is set up for many tables at once."""

import asyncio
import gc


def new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # There is none for Windows.
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def relax_collector() -> None:
    """A move makes thousands of objects that die without its help, and a start makes millions that live."""
    gc.set_threshold(50_000, 20, 20)


def freeze_loaded() -> None:
    """Spares the collector a walk through all that start-up made, during which every table would wait."""
    gc.freeze()
