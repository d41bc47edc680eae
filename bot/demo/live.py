"""Runs the demo until it is told to stop."""

import asyncio
import signal
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import simcord

from bot.clock import MINUTE
from bot.demo.backstage import PatientPreview
from bot.demo.server import DemoServer
from bot.demo.stage import preview_of, running, simulator, wait_for_emoji

_STEP_SECONDS = 0.1
_REDRAW_SECONDS = 10
# The bot starts this long ago, so that what it does soon after a start has been done.
_HEAD_START_SECONDS = 10 * MINUTE


async def run_demo(pace: float, on_ready: Callable[[str], None]) -> None:
    """Ends on Ctrl-C or on SIGTERM."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no loop.add_signal_handler.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    with tempfile.TemporaryDirectory(prefix="adut-demo-", ignore_cleanup_errors=True) as folder:
        database = Path(folder, "demo.db")
        env = simulator(database, pace, time.time() - _HEAD_START_SECONDS)
        server = DemoServer(env)
        await server.add_samples(database)
        async with running(env):
            await wait_for_emoji(env)
            await env.advance_time(_HEAD_START_SECONDS)
            await server.offer_raub()
            preview, turn = preview_of(env, server.channel, server.people), asyncio.Lock()
            PatientPreview(preview, turn, server.make_room_for)
            async with preview:
                if not stop.is_set():
                    on_ready(preview.url)
                await _keep_time(env, preview, turn, stop)


async def _keep_time(
    env: simcord.Env, preview: simcord.Preview, turn: asyncio.Lock, stop: asyncio.Event
) -> None:
    """Moves the simulated clock along with the real one, and shows the browser what the bot did."""
    stepped_at = drawn_at = time.monotonic()
    requests = len(env.http_requests)
    while not stop.is_set():
        async with turn:
            now = time.monotonic()
            await env.advance_time(now - stepped_at)
            stepped_at = now
            # Countdowns move only when the page is drawn again.
            if len(env.http_requests) != requests or now - drawn_at > _REDRAW_SECONDS:
                requests, drawn_at = len(env.http_requests), now
                await preview.refresh()
        await asyncio.sleep(_STEP_SECONDS)
