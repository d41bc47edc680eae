"""Puts the bare bot under the load that Adut has just had."""

import asyncio
import contextlib
import json
import os
import sys
from pathlib import Path

from benchmarks.speed.crowd import Crowd, Message, Room
from benchmarks.speed.load import Load, watch
from benchmarks.speed.process import running

_WARM_UP_SECONDS = 25


def _typical(messages: list[Message]) -> dict:
    middle = sorted(messages, key=lambda message: len(json.dumps(message.components)))[len(messages) // 2]
    return {"components": middle.components, "flags": 1 << 15, "allowed_mentions": {"parse": [], "users": []}}


async def _start(port: int, script: Path, log: Path, **settings: str) -> asyncio.subprocess.Process:
    with log.open("ab") as output:
        command = (sys.executable, "-m", "benchmarks.speed.bare_bot", str(port), str(script))
        return await asyncio.create_subprocess_exec(
            *command, stdout=output, stderr=output, env=os.environ | settings
        )


async def measure_bare(folder: Path, adut: Load, seen: Crowd) -> Load:
    taps = len(adut.waits.answers)
    script = {
        "panel": _typical([panel for room in seen.rooms for panel in room.panels.values()]),
        "exempt": adut.exempt / taps - 1,
        "limited": adut.limited / taps,
    }
    path = folder / "bare.json"
    path.write_text(json.dumps(script))
    crowd, load, gap = Crowd(adut.tables), Load(adut.tables, adut.seconds), adut.seconds * adut.tables / taps

    async def tap_on(number: int, room: Room) -> None:
        panel = Message(crowd.snowflake(), True, script["panel"]["components"])
        loop = asyncio.get_running_loop()
        next_tap = loop.time() + gap * number / adut.tables
        while True:
            await asyncio.sleep(next_tap - loop.time())
            crowd.tap(room, room.channel_id, panel, "move")
            next_tap += gap

    async with running(crowd, path, _start) as bot, contextlib.AsyncExitStack() as stack:
        for number, room in enumerate(crowd.rooms):
            stack.callback(asyncio.create_task(tap_on(number, room)).cancel)
        await asyncio.sleep(_WARM_UP_SECONDS)
        await watch(bot, load)
    return load
