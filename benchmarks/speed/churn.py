"""Many short games through one process, to see whether it keeps anything of them."""

import asyncio
import itertools
import os
import signal
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.speed import collecting
from benchmarks.speed.crowd import Crowd, Room
from benchmarks.speed.process import running
from tests.loopback.launch import start_bot

GAMES_A_READING = 500
_ROOMS = 100
_ONE_WITH_A_CHART_IN = 100


async def _until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 - the crowd is plain data, with nothing to wait on
            await asyncio.sleep(0.05)


async def _game(crowd: Crowd, room: Room, number: int) -> None:
    """A newcomer plays one deal of Rikiki against two computers, or now and then three."""
    user_id = 10**16 + number
    await crowd.command(room, user_id, "rikiki", max_cards=1 if number % _ONE_WITH_A_CHART_IN else 3)
    for action in ("add_computer", "add_computer", "start"):
        await _until(lambda action=action: room.table and room.table.enabled(action))
        await crowd.tap(room, user_id, room.table, room.table.enabled(action)[0])
    await _until(lambda: user_id in room.panels)
    while not room.table.enabled("rematch"):
        panel = room.panels[user_id]
        if moves := panel.enabled("move"):
            await crowd.tap(room, user_id, panel, moves[0])
        await _until(lambda: room.panels[user_id].enabled("move") or room.table.enabled("rematch"))


async def memory_over(database: Path, games: int, collected_until: int) -> tuple[list[float], list[int]]:
    """Returns the resident megabytes at each reading, and the blocks that each forced collection left.

    Left alone, the bot seldom makes one, and garbage would hide a leak.
    """
    # In one server, so many games would only wait for its limit on follow-ups.
    crowd, numbers, finished = Crowd(_ROOMS, a_server=1), iter(range(games)), itertools.count(1)
    start, taken = partial(start_bot, launcher=collecting.__file__), []
    async with running(crowd, database, start, latency=0, ADUT_PACE_SECONDS="0") as bot:

        async def host(room: Room) -> None:
            for number in numbers:
                await _game(crowd, room, number)
                if (played := next(finished)) % GAMES_A_READING == 0:
                    taken.append(bot.megabytes())
                    if played <= collected_until:
                        os.kill(bot.pid, signal.SIGUSR1)

        await asyncio.gather(*map(host, crowd.rooms))
        if errors := bot.logged("ERROR"):
            raise RuntimeError(errors[0])
    return taken, [int(line.split()[-1]) for line in bot.logged(collecting.KEPT)]
