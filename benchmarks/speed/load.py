"""One run: the bot under a steady load, and whether it holds."""

import asyncio
import contextlib
import sqlite3
import statistics
import time
import zlib
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from benchmarks.speed.crowd import Crowd
from benchmarks.speed.people import MOVE_SECONDS, PACE_SECONDS, People, Waits
from benchmarks.speed.process import Running, running
from benchmarks.speed.stock import stock_from
from bot.tables.table import Author
from tests.loopback.launch import THIS_CHECKOUT, start_bot

WARM_UP_SECONDS = 20
_LATE = "choose was late"


@dataclass
class Load:
    tables: int
    seconds: float
    waits: Waits = field(default_factory=Waits)
    moves: int = 0
    fewest_moves: int = 0
    """At one table. A frozen one would otherwise only lighten the load."""
    frozen_messages: int = 0
    """Public tables that were never brought up to date."""
    strong_moves: int = 0
    late_searches: int = 0
    exempt: int = 0
    limited: int = 0
    refused: int = 0
    cpu_seconds: float = 0
    megabytes: float = 0
    workers_megabytes: float = 0
    errors: list[str] = field(default_factory=list)

    @property
    def holds(self) -> bool:
        answers, turns = self.waits.answers, self.waits.turns
        return (
            p99(answers) <= 0.25
            and p99(turns) <= 0.5
            and max(answers + turns) <= 3
            and self.fewest_moves >= self.seconds / MOVE_SECONDS / 2
            and (self.tables > 500 or self.megabytes + self.workers_megabytes <= 400)
            and not (self.frozen_messages or self.refused or self.errors)
        )


def p99(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=100)[-1]


@contextlib.asynccontextmanager
async def playing(
    crowd: Crowd, database: Path, load: Load, start=start_bot, checkout: Path = THIS_CHECKOUT
) -> AsyncIterator[Running]:
    """The bot, warmed up, with people playing at the first `load.tables` tables."""
    ids = stock_from(checkout, database, crowd, load.tables)
    async with contextlib.AsyncExitStack() as stack:
        people = People(crowd, stack.enter_context(contextlib.closing(sqlite3.connect(database))), load.waits)
        bot = await stack.enter_async_context(
            running(crowd, database, start, checkout=checkout, ADUT_PACE_SECONDS=str(PACE_SECONDS))
        )
        for room in crowd.rooms[: load.tables]:
            stack.callback(asyncio.create_task(people.play(room, ids[room.channel_id])).cancel)
        await asyncio.sleep(WARM_UP_SECONDS)
        people.is_measuring = True
        yield bot
        people.is_measuring = False
        await asyncio.sleep(3)


async def measure(
    database: Path, tables: int, seconds: float, start=start_bot, checkout: Path = THIS_CHECKOUT
) -> tuple[Load, Crowd]:
    crowd, load = Crowd(tables), Load(tables, seconds)
    async with playing(crowd, database, load, start, checkout) as bot:
        began, before = time.monotonic(), await asyncio.to_thread(_moves_made, database)
        await watch(bot, load)
        load.frozen_messages = sum(room.table.changed_at < began for room in crowd.rooms)
        made = await asyncio.to_thread(_moves_made, database) - before
    at_tables = [made[room.channel_id, False] + made[room.channel_id, True] for room in crowd.rooms]
    load.moves, load.fewest_moves = sum(at_tables), min(at_tables)
    load.strong_moves = sum(made[room.channel_id, True] for room in crowd.rooms)
    return load, crowd


async def watch(bot: Running, load: Load) -> None:
    cpu, requests, late = bot.cpu_seconds(), bot.server.requests.copy(), len(bot.logged(_LATE))
    await asyncio.sleep(load.seconds)
    requests = bot.server.requests - requests
    load.cpu_seconds, load.exempt, load.limited = (
        bot.cpu_seconds() - cpu,
        requests["exempt"],
        requests["limited"],
    )
    load.megabytes, load.workers_megabytes = bot.megabytes("VmHWM"), bot.workers_megabytes()
    load.refused, load.errors = bot.server.statuses[429], bot.logged("ERROR")
    load.late_searches = len(bot.logged(_LATE)) - late


def _moves_made(database: Path) -> Counter[tuple[int, bool]]:
    """By channel, and by whether a computer made them."""
    with contextlib.closing(sqlite3.connect(database)) as db:
        db.execute("BEGIN")
        query = (
            "SELECT channel_id, author = ?, count(*) FROM moves JOIN tables ON id = table_id GROUP BY 1, 2"
        )
        made = Counter(
            {
                (channel, is_computer): count
                for channel, is_computer, count in db.execute(query, (Author.COMPUTER,))
            }
        )
        query = "SELECT channel_id, record FROM records JOIN games ON id = game_id WHERE ended_at > ?"
        for channel, record in db.execute(query, (time.time() - 600,)):
            deals = orjson.loads(zlib.decompress(record))["authors"]
            made.update((channel, author == Author.COMPUTER) for deal in deals for author in deal)
        return made
