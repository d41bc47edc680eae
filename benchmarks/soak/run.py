"""The phases of a soak: kills, faults alone, calm, and playing every game to its end."""

import asyncio
import random
import re
import signal
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.loopback.faults import Fault, Faults
from benchmarks.loopback.server import Server
from benchmarks.soak.audit import audit, is_acknowledged
from benchmarks.soak.inspection import inspect
from benchmarks.soak.people import Kind, Room
from benchmarks.soak.process import BotProcess, bot_process
from benchmarks.soak.witness import Witness
from bot.jobs.emoji import emoji_name
from bot.ui.art import face_files
from bot.ui.faces import Faces

# On the slow clock every turn brings a ping at once.
KINDS = (
    Kind("rikiki", {"max_cards": 2, "clock": "slow"}, people=3, computers=0),
    Kind("raub", {"start": 5}, people=2, computers=1),
    Kind("rikiki", {"max_cards": 3}, people=2, computers=1),
    Kind("raub", {"start": 11, "clock": "slow"}, people=3, computers=0),
    Kind("rikiki", {"max_cards": 5, "bidding": "hook"}, people=4, computers=0),
)
_SERVERS = 4
_LATENCY_SECONDS = 0.03
_PACE_SECONDS = 0.1
_CALM_WITHIN_SECONDS = 90
_FINISH_WITHIN_SECONDS = 240


@dataclass(frozen=True)
class Plan:
    seed: int = 1
    tables: int = 20
    kills: int = 200
    longest_life: float = 4.5
    storm_seconds: float = 60
    """Of faults without kills: only a process that lives on meets its own timeouts."""
    drops: tuple[bool, ...] = (True, False, True)
    """Of the gateway, during the storm: whether each session can be resumed."""
    fault_share: float = 0.03
    faults: tuple[Fault, ...] = tuple(Fault)
    think_seconds: float = 0.6
    kinds: tuple[Kind, ...] = KINDS


@dataclass
class Report:
    problems: list[str] = field(default_factory=list)
    figures: dict[str, Any] = field(default_factory=dict)


async def soak(plan: Plan, folder: Path) -> Report:
    """Leaves the database and the bot's log in `folder`."""
    world, faults = Witness(), Faults(plan.seed, plan.fault_share, plan.faults)
    database, log = folder / "adut.db", folder / "adut.log"
    async with (
        Server(world, latency=_LATENCY_SECONDS, faults=faults) as server,
        bot_process(server, database, log, _PACE_SECONDS) as process,
    ):
        world.listen(server.gateway.dispatch)
        report = await _Soak(plan, world, faults, server, process, database).run()
    report.problems += re.findall(
        r"^(?:\S+ \S+ (?:ERROR|CRITICAL)|Traceback).*", log.read_text(), re.MULTILINE
    )
    return report


class _Soak:
    def __init__(
        self, plan: Plan, world: Witness, faults: Faults, server: Server, process: BotProcess, database: Path
    ) -> None:
        self._plan = plan
        self._world = world
        self._faults = faults
        self._server = server
        self._process = process
        self._database = database
        self._random = random.Random(plan.seed)
        self._report = Report()
        guilds = [world.add_server(f"Server {number}") for number in range(_SERVERS)]
        self._rooms = [
            Room(world, guilds[number % _SERVERS], number, plan.kinds[number % len(plan.kinds)], plan.seed)
            for number in range(plan.tables)
        ]
        self._faces = Faces()
        names = {key: emoji_name(key, png) for key, png in face_files().items()}
        self._faces.use({key: {"name": name, "id": world.add_emoji(name)} for key, name in names.items()})

    async def run(self) -> Report:
        await self._start()
        await asyncio.wait_for(self._server.gateway.connected.wait(), _CALM_WITHIN_SECONDS)
        async with self._playing(self._plan.think_seconds):
            await self._wait_for("opening the tables", self._empty_rooms, _CALM_WITHIN_SECONDS)
            await self._kill_again_and_again()
            await self._storm()
        self._faults.share = 0
        await self._wait_for("calm after the faults", self._inspect, _CALM_WITHIN_SECONDS)
        for room in self._rooms:
            room.is_winding_down = True
        async with self._playing(self._plan.think_seconds / 4):
            await self._wait_for("finishing the games", _open_tables, _FINISH_WITHIN_SECONDS)
        await self._wait_for("calm after the last game", self._inspect, _CALM_WITHIN_SECONDS)
        if code := await self._process.stop(signal.SIGTERM):
            self._report.problems.append(f"SIGTERM ended the bot with code {code}")
        with self._connect() as db:
            self._report.problems += [*audit(db, list(self._world.taps.values())), *self._world.rejections]
            self._report.figures |= self._figures(db)
        return self._report

    async def _start(self) -> None:
        self._world.live_panels.clear()
        await self._process.start()

    @asynccontextmanager
    async def _playing(self, think_seconds: float) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as group:
            rooms = [group.create_task(room.play(think_seconds)) for room in self._rooms]
            yield
            for room in rooms:
                room.cancel()

    async def _kill_again_and_again(self) -> None:
        for number in range(self._plan.kills):
            await asyncio.sleep(self._random.uniform(0.1, self._plan.longest_life))
            # Commits take so little of the time that chance alone would seldom hit one.
            await self._process.kill(aim_at_commit=number % 4 == 1)
            await self._start()

    async def _storm(self) -> None:
        interval = self._plan.storm_seconds / (len(self._plan.drops) + 1)
        for resumable in self._plan.drops:
            await asyncio.sleep(interval)
            await asyncio.wait_for(self._server.gateway.connected.wait(), _CALM_WITHIN_SECONDS)
            self._server.gateway.drop(resumable=resumable)
        await asyncio.sleep(interval)

    def _empty_rooms(self, _: sqlite3.Connection) -> Iterable[str]:
        return [f"channel {room.channel_id} has no table" for room in self._rooms if room.table() is None]

    def _inspect(self, db: sqlite3.Connection) -> Iterable[str]:
        if self._faults.still_to_land:
            return ["requests are still on their way"]
        return inspect(db, self._rooms, self._faces)

    async def _wait_for(
        self, name: str, problems_in: Callable[[sqlite3.Connection], Iterable[str]], seconds: float
    ) -> None:
        """Until there is no problem twice in a row."""
        started, problems = time.monotonic(), ["not looked at yet"]
        while True:
            await asyncio.sleep(1)
            with self._connect() as db:
                before, problems = problems, list(problems_in(db))
            if not (before or problems) or time.monotonic() > started + seconds:
                break
        self._report.problems += [f"{name}: {problem}" for problem in problems]
        self._report.figures[f"seconds for {name}"] = round(time.monotonic() - started)

    def _connect(self) -> closing[sqlite3.Connection]:
        db = sqlite3.connect(f"{self._database.as_uri()}?mode=ro", uri=True, isolation_level=None)
        db.execute("BEGIN")
        return closing(db)

    def _figures(self, db: sqlite3.Connection) -> dict[str, Any]:
        server, taps = self._server, self._world.taps.values()
        return {
            "kills": dict(self._process.kills),
            "faults": dict(self._faults.injected),
            "gateway": {"logins": server.gateway.logins, "resumes": server.gateway.resumes},
            "requests": dict(server.requests),
            "429s from the limits": dict(server.limits.refusals),
            "taps": len(taps),
            "acknowledged moves": sum(one.tap.action == "move" and is_acknowledged(one) for one in taps),
            "games": dict(db.execute("SELECT game, count(*) FROM games GROUP BY game")),
            "ranked games": db.execute("SELECT count(*) FROM games WHERE ranked").fetchone()[0],
        }


def _open_tables(db: sqlite3.Connection) -> Iterable[str]:
    return [f"table {table_id:x} is still open" for (table_id,) in db.execute("SELECT id FROM tables")]
