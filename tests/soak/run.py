"""The phases of a soak: opening, kills, faults alone, calm, and playing everything to its end."""

import asyncio
import itertools
import random
import re
import signal
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from discord import PartialEmoji

from bot.delivery.emoji import emoji_name
from bot.games.registry import GAMES
from bot.screens.art import face_files
from bot.screens.faces import Faces
from bot.store import schema
from bot.store.connection import Connection
from bot.store.real_games import HAS_REAL_CARDS
from cogs.nights.model import calls
from cogs.nights.store import nights
from tests.loopback.server import Server
from tests.soak.audit import audit
from tests.soak.calls import Bystanders
from tests.soak.dailies import DailyQueue, audit_dailies, is_over
from tests.soak.evidence import write_evidence
from tests.soak.inspection import inspect
from tests.soak.night_audit import audit_nights
from tests.soak.nights import Club
from tests.soak.pads import PadTable, audit_pads, uncounted_pads
from tests.soak.plan import Plan
from tests.soak.process import BotProcess, bot_process
from tests.soak.rooms import Room, Venue
from tests.soak.weather import Weather
from tests.soak.witness import Witness

_SERVERS = 4
_LATENCY_SECONDS = 0.03
_PACE_SECONDS = 0.1
_LOOK_SECONDS = 0.5
# These only end a run that is stuck, so they leave room for a busy machine.
_CALM_WITHIN_SECONDS = 120
_FINISH_WITHIN_SECONDS = 600
_LOGGED_ERROR = re.compile(r"^(?:\S+ \S+ (?:ERROR|CRITICAL)|Traceback.*\n(?: .*\n)*).*", re.MULTILINE)
# Python's own last words in a worker whose parent was killed while starting it.
_ORPHAN = re.compile(r"in spawn_main\n.*\nEOFError", re.DOTALL)

Crowd = Room | Club | DailyQueue | Bystanders | PadTable


@dataclass
class Report:
    problems: list[str] = field(default_factory=list)
    figures: dict[str, Any] = field(default_factory=dict)


async def soak(plan: Plan, folder: Path) -> Report:
    """Leaves the database and the logs in `folder`."""
    database, log = folder / "adut.db", folder / "adut.log"
    world = Witness(database)
    weather = Weather(plan, world)
    async with (
        Server(world, latency=_LATENCY_SECONDS, faults=weather) as server,
        bot_process(server, database, log, _PACE_SECONDS, plan.plant) as process,
    ):
        world.attach(server.gateway)
        running = asyncio.create_task(_Soak(plan, world, weather, server, process, database).run())
        try:
            while not (running.done() or (plan.plant and world.problems)):
                await asyncio.wait([running], timeout=_LOOK_SECONDS)
            report = running.result() if running.done() else Report()
        finally:
            running.cancel()
            await asyncio.wait([running])
            write_evidence(world, folder)
    errors = [one for one in _LOGGED_ERROR.findall(log.read_text()) if not _ORPHAN.search(one)]
    return Report([*world.problems, *report.problems, *errors], report.figures)


class _Soak:
    def __init__(
        self,
        plan: Plan,
        world: Witness,
        weather: Weather,
        server: Server,
        process: BotProcess,
        database: Path,
    ) -> None:
        self._plan = plan
        self._world = world
        self._weather = weather
        self._server = server
        self._process = process
        self._database = database
        self._random = rng = random.Random(plan.seed)
        self._report = Report()
        guild_ids = [world.add_server(f"Server {number}") for number in range(_SERVERS)]
        guilds = itertools.cycle(guild_ids)
        kinds = itertools.islice(itertools.cycle(plan.kinds), plan.tables)
        self._rooms = [Room(world, next(guilds), kind, rng) for kind in kinds]
        self._clubs = [Club(world, next(guilds), kind, rng) for kind in plan.nights]
        queues = [DailyQueue(world, next(guilds), game, rng) for game in GAMES]
        pads = [PadTable(world, next(guilds), game, rng) for game in GAMES]
        self._crowds: list[Crowd] = [
            *self._rooms,
            *self._clubs,
            *queues,
            *pads,
            Bystanders(world, guild_ids, rng),
        ]
        self._faces = Faces()
        names = {key: emoji_name(key, png) for key, png in face_files().items()}
        self._faces.use(
            {key: PartialEmoji(name=name, id=int(world.add_emoji(name))) for key, name in names.items()}
        )

    async def run(self) -> Report:
        await self._start()
        await self._logged_in(after=0)
        await self._wait_for("opening", self._open, _FINISH_WITHIN_SECONDS)
        await self._lose_a_post_at_each_table()
        self._weather.share = self._plan.fault_share
        async with self._playing(self._plan.think_seconds, is_winding_down=False):
            await self._kill_during_a_nights_game()
            began = time.monotonic()
            await self._kill_again_and_again()
            self._report.figures["seconds for the kills"] = round(time.monotonic() - began)
            await self._storm()
        self._weather.share = 0
        await self._wait_for("calm after the faults", self._inspect, _CALM_WITHIN_SECONDS)
        async with self._playing(0.1, is_winding_down=True):
            await self._wait_for("finishing", _unfinished, _FINISH_WITHIN_SECONDS)
        await self._wait_for("calm after the last game", self._inspect, _CALM_WITHIN_SECONDS)
        if code := await self._process.stop(signal.SIGTERM):
            self._report.problems.append(f"SIGTERM ended the bot with code {code}")
        self._world.require_answers()
        taps = list(self._world.taps.values())
        async with schema.reading(self._database, GAMES) as db:
            for problems in (
                audit(db, taps),
                audit_dailies(db, taps),
                audit_nights(db, self._world.posts),
                audit_pads(db, taps, self._faces),
            ):
                self._report.problems += [problem async for problem in problems]
            self._report.figures |= await self._figures(db)
        return self._report

    async def _start(self) -> None:
        self._world.live_panels.clear()
        await self._process.start()

    async def _logged_in(self, after: int) -> None:
        gateway = self._server.gateway
        async with asyncio.timeout(_CALM_WITHIN_SECONDS):
            while gateway.logins <= after or not gateway.connected.is_set():  # noqa: ASYNC110 - no such event
                await asyncio.sleep(0.02)

    async def _open(self, db: Connection) -> Iterable[str]:
        problems = [f"a {type(crowd).__name__} has not opened" for crowd in self._crowds if not crowd.open()]
        # A kill would excuse them.
        if self._world.owes_answers:
            problems.append("interactions are still to be answered")
        if self._plan.waits_for_par and await db.row("SELECT 1 FROM dailies WHERE par IS NULL"):
            problems.append("a daily has no par")
        return problems

    async def _lose_a_post_at_each_table(self) -> None:
        """While nothing else changes, so that the retry is the same message for certain."""
        for room in self._rooms:
            if table := room.table():
                self._weather.doomed.add(f"/channels/{room.channel_id}/messages")
                self._world.delete(table.message)

        async def retries(_: Connection) -> Iterable[str]:
            return ["a post is not retried"] * (
                self._world.counts["twins that a nonce prevented"] < len(self._rooms)
            )

        await self._wait_for("retrying the lost posts", retries, _CALM_WITHIN_SECONDS)

    @asynccontextmanager
    async def _playing(self, think_seconds: float, is_winding_down: bool) -> AsyncIterator[None]:
        async def play(crowd: Crowd) -> None:
            while True:
                await asyncio.sleep(self._random.uniform(0.2, 1.8) * think_seconds)
                crowd.act(is_winding_down)

        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(play(crowd)) for crowd in self._crowds]
            yield
            for task in playing:
                task.cancel()

    async def _kill_during_a_nights_game(self) -> None:
        """The next process must not seat that round again. A few kills at random seldom meet one."""

        async def no_game(_: Connection) -> Iterable[str]:
            return ["no night has a game"] * (not any(club.is_playing for club in self._clubs))

        await self._wait_for("reaching a night's game", no_game, _CALM_WITHIN_SECONDS)
        await self._kill(aim_at_commit=False)
        logins = self._server.gateway.logins
        await self._start()
        await self._logged_in(after=logins)

    async def _kill(self, aim_at_commit: bool) -> None:
        await self._process.kill(aim_at_commit=aim_at_commit)
        self._process.kills["during a night's game"] += any(club.is_playing for club in self._clubs)

    async def _kill_again_and_again(self) -> None:
        rng, logins, start_up = random.Random(self._plan.seed), 0, 1.0
        for number in range(self._plan.kills):
            if number % 8 == 2:
                await asyncio.sleep(rng.uniform(0, start_up))
            else:
                # From the login, so that a busy machine does not kill every process before it has played.
                began = time.monotonic()
                await self._logged_in(after=logins)
                start_up = time.monotonic() - began
                await asyncio.sleep(rng.uniform(0.1, self._plan.longest_life))
            # Commits take so little of the time that chance alone would seldom hit one.
            await self._kill(aim_at_commit=number % 4 == 1)
            logins = self._server.gateway.logins
            await self._start()
        await self._logged_in(after=logins)

    async def _storm(self) -> None:
        interval = self._plan.storm_seconds / (len(self._plan.drops) + 1)
        for resumable in self._plan.drops:
            await asyncio.sleep(interval)
            self._server.gateway.drop(resumable=resumable)
            await self._logged_in(after=0)
        await asyncio.sleep(interval)

    async def _inspect(self, db: Connection) -> Iterable[str]:
        if self._weather.still_to_land:
            return ["requests are still on their way"]
        venues: list[Venue] = [*self._rooms, *(one for club in self._clubs for one in club.threads.values())]
        problems = await inspect(db, venues, self._faces)
        coming = Counter(night.id for night in (await nights.load_all(db))[0] if not night.outcome)
        shown = Counter(screen.table_id for club in self._clubs for screen in club.nights())
        wrong = (shown - coming) + (coming - shown)
        return problems + [f"night {night_id:x} has {shown[night_id]} open messages" for night_id in wrong]

    async def _wait_for(
        self, name: str, problems_in: Callable[[Connection], Awaitable[Iterable[str]]], seconds: float
    ) -> None:
        """Until there is no problem twice in a row."""
        started, problems = time.monotonic(), ["not looked at yet"]
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            async with schema.reading(self._database, GAMES) as db:
                before, problems = problems, list(await problems_in(db))
            if not (before or problems) or time.monotonic() > started + seconds:
                break
        self._report.problems += [f"{name}: {problem}" for problem in problems]
        self._report.figures[f"seconds for {name}"] = round(time.monotonic() - started)

    async def _figures(self, db: Connection) -> dict[str, Any]:
        server, world = self._server, self._world
        acknowledged = Counter(one.tap.action for one in world.taps.values() if one.is_acknowledged)
        held = (await nights.load_all(db))[0]
        seatings = [one for night in held for seatings in night.rounds for one in seatings]
        threads = sum(len(world.threads_of(club.channel_id)) for club in self._clubs)
        return {
            "kills": dict(self._process.kills),
            "faults": dict(self._weather.injected),
            "gateway": {"logins": server.gateway.logins, "resumes": server.gateway.resumes},
            "requests": dict(server.requests),
            "429s from the limits": dict(server.limits.refusals),
            "taps": len(world.taps),
            "acknowledged": {
                action: acknowledged[action]
                for action in ("move", "ahead", "revise", "daily_move", "pad_enter")
            },
            **world.counts,
            "games": dict(
                await db.rows(f"SELECT game, count(*) FROM games WHERE NOT {HAS_REAL_CARDS} GROUP BY game")
            ),
            "ranked games": await db.value(
                f"SELECT count(*) FROM games WHERE ranked AND NOT {HAS_REAL_CARDS}"
            ),
            "games with computers": dict(
                await db.rows(
                    """SELECT level, count(DISTINCT id) FROM games JOIN placings ON game_id = id
                       WHERE player_id IS NULL AND typed_name IS NULL GROUP BY level"""
                )
            ),
            "dailies": dict(await db.rows("SELECT game, count(*) FROM daily_attempts GROUP BY game")),
            "pads": dict(
                await db.rows("SELECT game, count(*) FROM pads WHERE expires_at IS NULL GROUP BY game")
            ),
            "nights": dict(Counter(night.setup.game.name for night in held)),
            "tables at nights": len(seatings),
            "seats at nights": sum(len(one.people) for one in seatings),
            "spare threads": threads - len({one.thread_id for one in seatings}),
        }


async def _unfinished(db: Connection) -> Iterable[str]:
    tables = await db.rows("SELECT id FROM tables")
    attempts = await db.rows("SELECT user_id, day FROM daily_attempts WHERE total IS NULL")
    held, open_calls = (await nights.load_all(db))[0], await db.rows("SELECT table_id FROM calls")
    return [
        *(f"the call of table {table_id:x} is still open" for (table_id,) in open_calls),
        *(f"table {table_id:x} is still open" for (table_id,) in tables),
        *(f"the daily of {user_id} is unfinished" for user_id, day in attempts if not is_over(day)),
        *(f"night {night.id:x} is not over" for night in held if not night.outcome or calls.owed(night)),
        *await uncounted_pads(db),
    ]
