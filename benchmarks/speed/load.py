"""Every table taps once in five seconds, and each tap is timed."""

import asyncio
import contextlib
import random
import sqlite3
import statistics
import time
import zlib
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from benchmarks.speed.crowd import Crowd, Message, Room
from benchmarks.speed.process import LATENCY, Running, running
from benchmarks.speed.stock import stock
from bot.screens.taps import Tap
from bot.tables.table import Author
from tests.loopback.launch import start_bot

MOVE_SECONDS = 5
WARM_UP_SECONDS = 20
_GIVE_UP_SECONDS = 10
_LATE = "choose was late"


@dataclass
class Load:
    tables: int
    seconds: float
    answers: list[float] = field(default_factory=list)
    handovers: list[float] = field(default_factory=list)
    onlookers: list[float] = field(default_factory=list)
    table_ages: list[float] = field(default_factory=list)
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
        return (
            p99(self.answers) <= 0.25
            and p99(self.handovers) <= 0.5
            and max(self.answers + self.handovers) <= 3
            and self.fewest_moves >= self.seconds / MOVE_SECONDS / 2
            and self.megabytes + self.workers_megabytes <= 400
            and not (self.frozen_messages or self.refused or self.errors)
        )


def p99(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=100)[-1]


class Players:
    """Times run from the tap to the moment at which Discord's reply to the bot's request would leave."""

    def __init__(self, crowd: Crowd, load: Load) -> None:
        self._crowd = crowd
        self._load = load
        self._random = random.Random(0)
        self.is_measuring = False

    async def play(self, room: Room, table_id: int) -> None:
        await asyncio.sleep(self._random.uniform(0, MOVE_SECONDS))
        next_tap = time.monotonic()
        # One panel a tap, as the first round after a restart would go.
        for user_id in room.people:
            panel = room.panels.setdefault(user_id, Message(self._crowd.snowflake(), is_private=True))
            await self._tap(room, user_id, panel, str(Tap("refresh", table_id)))
            await asyncio.sleep(MOVE_SECONDS / 2)
        while True:
            while next_tap < time.monotonic():
                next_tap += MOVE_SECONDS
            await asyncio.sleep(next_tap - time.monotonic())
            await self._move(room)

    async def _move(self, room: Room) -> None:
        """Some moves make themselves, so now and then a table has nothing to tap for a while."""
        for _ in range(4 * MOVE_SECONDS - 4):
            host, panel = room.people[0], room.panels[room.people[0]]
            if rematch := panel.enabled("rematch"):
                await self._rematch(room, host, panel, rematch[0])
                return
            for user_id, panel in room.panels.items():
                if (picks := panel.enabled("pick")) and not panel.enabled("move"):  # A bid of three cards.
                    await self._tap(room, user_id, panel, self._random.choice(picks))
                    break
                if moves := panel.enabled("move"):
                    await self._hand_over(room, user_id, panel, self._random.choice(moves))
                    return
            await asyncio.sleep(0.25)

    async def _rematch(self, room: Room, host: int, panel: Message, custom_id: str) -> None:
        await self._tap(room, host, panel, custom_id)
        for user_id, action in (*((guest, "join") for guest in room.people[1:]), (host, "start")):
            await asyncio.sleep(1)
            for button in room.table.enabled(action):
                await self._tap(room, user_id, room.table, button)

    async def _hand_over(self, room: Room, user_id: int, mover: Message, move: str) -> None:
        """A panel whose next change offers moves belongs to the next player, and any other to an onlooker.

        The bot waits on purpose before a computer's move or a forced one, so a turn after those is not timed
        from the tap. A forced move shows as a change of the mover's panel after its answer.
        """
        tapped, answer = time.monotonic(), None

        def changed(panel: Message) -> None:
            behind_since, panel.behind_since = panel.behind_since, 0
            follows_the_tap = len(room.people) == 4 and answer in (None, mover.components)
            if self.is_measuring and panel.enabled("move") and follows_the_tap:
                self._load.handovers.append(panel.changed_at - tapped + LATENCY)
            elif self.is_measuring:
                self._load.onlookers.append(panel.changed_at - behind_since + LATENCY)

        for panel in room.panels.values():
            if panel.enabled("move") or panel.enabled("pick"):
                panel.on_change, panel.behind_since = None, 0
            else:
                panel.on_change, panel.behind_since = changed, panel.behind_since or tapped
        await self._tap(room, user_id, mover, move)
        if mover.changed_at > tapped:
            answer = mover.components

    async def _tap(self, room: Room, user_id: int, message: Message, custom_id: str) -> None:
        tapped, counts = time.monotonic(), self.is_measuring
        try:
            answered = await asyncio.wait_for(
                self._crowd.tap(room, user_id, message, custom_id), _GIVE_UP_SECONDS
            )
        except TimeoutError:
            answered = time.monotonic()
        if counts:
            self._load.answers.append(answered - tapped + LATENCY)
            if room.table.changed_at:
                self._load.table_ages.append(max(0, tapped - room.table.changed_at))


@contextlib.asynccontextmanager
async def playing(crowd: Crowd, database: Path, load: Load, start=start_bot) -> AsyncIterator[Running]:
    """The bot, warmed up, with people playing at the first `load.tables` tables."""
    rooms, players = crowd.rooms[: load.tables], Players(crowd, load)
    ids = await stock(database, crowd, rooms)
    async with running(crowd, database, start) as bot, contextlib.AsyncExitStack() as stack:
        for room, table_id in zip(rooms, ids, strict=True):
            stack.callback(asyncio.create_task(players.play(room, table_id)).cancel)
        await asyncio.sleep(WARM_UP_SECONDS)
        players.is_measuring = True
        yield bot
        players.is_measuring = False
        await asyncio.sleep(3)


async def measure(database: Path, tables: int, seconds: float, start=start_bot) -> tuple[Load, Crowd]:
    crowd, load = Crowd(tables), Load(tables, seconds)
    async with playing(crowd, database, load, start) as bot:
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
