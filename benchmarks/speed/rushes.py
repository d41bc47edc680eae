"""Many things falling due together, while tables play on."""

import asyncio
import random
import time
from collections import Counter
from pathlib import Path

from benchmarks.speed.crowd import Crowd, Room
from benchmarks.speed.load import Load, playing
from benchmarks.speed.people import MOVE_SECONDS
from benchmarks.speed.process import LATENCY
from benchmarks.speed.stock import add_history
from bot.clock import HOUR, WEEK
from bot.games.registry import GAMES

TABLES = 100
_DAILY_TAPS = 3


async def daily_rush(database: Path, people: int, seconds: float) -> tuple[list[float], list[float], Load]:
    """How long each person waited for their first screen, and for each of their first taps."""
    crowd, load, rng = Crowd(2 * TABLES), Load(TABLES, seconds), random.Random(0)
    openings, taps = [], []

    async def play(room: Room, user_id: int) -> None:
        await asyncio.sleep(rng.uniform(0, seconds))
        asked = time.monotonic()
        await crowd.command(room, user_id, "daily", game=rng.choice(list(GAMES)))
        while user_id not in room.panels:  # noqa: ASYNC110 - the answer was put off
            await asyncio.sleep(0.05)
        panel = room.panels[user_id]
        openings.append(panel.changed_at - asked + LATENCY)
        for _ in range(_DAILY_TAPS):
            await asyncio.sleep(MOVE_SECONDS)
            asked, button = (
                time.monotonic(),
                rng.choice(panel.enabled("daily_move") or panel.enabled("daily_pick")),
            )
            taps.append(await crowd.tap(room, user_id, panel, button) - asked + LATENCY)

    async with playing(crowd, database, load) as bot, asyncio.timeout(seconds + 60):
        await asyncio.gather(
            *(play(crowd.rooms[TABLES + one % TABLES], 10**17 + one) for one in range(people))
        )
        load.refused, load.errors = bot.server.statuses[429], bot.logged("ERROR")
    return openings, taps, load


async def weekly_rush(database: Path, servers: int) -> tuple[float, int, Load]:
    """All are owed as the bot starts. Returns how long they took, and how many came twice."""
    crowd, load = Crowd(servers, a_server=1), Load(TABLES, 0)
    await add_history(database, crowd.rooms, servers, age=2 * WEEK)
    began, posts = time.monotonic(), Counter[int]()
    async with playing(crowd, database, load) as bot, asyncio.timeout(HOUR):
        while len(posts) < servers:
            await asyncio.sleep(1)
            new, crowd.posts = crowd.posts, []
            posts.update(room.guild_id for room, message in new if message.enabled("weekly_board"))
        seconds = time.monotonic() - began
        load.refused, load.errors = bot.server.statuses[429], bot.logged("ERROR")
    return seconds, posts.total() - servers, load
