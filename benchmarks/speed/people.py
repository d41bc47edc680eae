"""Every table taps once in five seconds. Each tap is timed, and so is each turn."""

import asyncio
import random
import sqlite3
import time
from collections import defaultdict
from dataclasses import dataclass, field

from benchmarks.speed.crowd import Crowd, Message, Room
from benchmarks.speed.process import LATENCY
from bot.screens.taps import Tap, parse_tap

MOVE_SECONDS = 5
PACE_SECONDS = 1.5
_GIVE_UP_SECONDS = 10


@dataclass
class Waits:
    """Each runs from a tap to the moment at which Discord's reply to the bot's request would leave."""

    answers: list[float] = field(default_factory=list)
    turns: list[float] = field(default_factory=list)
    onlookers: list[float] = field(default_factory=list)
    table_ages: list[float] = field(default_factory=list)


class People:
    def __init__(self, crowd: Crowd, database: sqlite3.Connection, waits: Waits) -> None:
        self._crowd = crowd
        self._database = database
        self._waits = waits
        self._random = random.Random(0)
        self._moved_at: defaultdict[int, dict[int, float]] = defaultdict(dict)
        """For each table, and each of its turns that a tap ended, this holds the time of that tap."""
        self._offered: dict[int, tuple[int, int]] = {}
        """For each person, this holds the table and the decision that they were last offered."""
        self._behind_since: dict[int, float] = {}
        self._rematches: set[str] = set()
        self.is_measuring = False
        crowd.on_panel = self._panel_changed

    async def play(self, room: Room, table_id: int) -> None:
        await asyncio.sleep(self._random.uniform(0, MOVE_SECONDS))
        next_tap = time.monotonic()
        # One panel a tap, as the first round after a restart would go.
        for user_id in room.people:
            panel = room.panels.setdefault(user_id, Message(self._crowd.snowflake(), True, owner=user_id))
            await self._tap(room, user_id, panel, str(Tap("refresh", table_id)))
            await asyncio.sleep(MOVE_SECONDS / 2)
        while True:
            while next_tap < time.monotonic():
                next_tap += MOVE_SECONDS
            await asyncio.sleep(next_tap - time.monotonic())
            await self._take_turn(room)

    async def _take_turn(self, room: Room) -> None:
        """Some moves make themselves, so now and then a table has nothing to tap for a while."""
        for _ in range(4 * MOVE_SECONDS - 4):
            host, panel = room.people[0], room.panels[room.people[0]]
            if (rematch := panel.enabled("rematch")) and rematch[0] not in self._rematches:
                self._rematches.add(rematch[0])
                await self._rematch(room, host, panel, rematch[0])
                return
            for user_id, panel in room.panels.items():
                if moves := panel.enabled("move"):
                    await self._move(room, user_id, panel, self._random.choice(moves))
                    return
                if picks := _choices(panel):  # A bid is of three cards.
                    await self._tap(room, user_id, panel, self._random.choice(picks))
                    break
            await asyncio.sleep(0.25)

    async def _rematch(self, room: Room, host: int, panel: Message, custom_id: str) -> None:
        await self._tap(room, host, panel, custom_id)
        while not room.table.enabled("start"):  # noqa: ASYNC110 - the crowd is plain data
            await asyncio.sleep(0.25)
        for guest in room.people[1:]:
            await asyncio.sleep(1)
            for button in room.table.enabled("join"):
                await self._tap(room, guest, room.table, button)
        await asyncio.sleep(1)
        for button in room.table.enabled("start"):
            await self._move(room, host, room.table, button)

    async def _move(self, room: Room, user_id: int, message: Message, custom_id: str) -> None:
        table_id, now = parse_tap(custom_id).target, time.monotonic()
        self._moved_at[table_id][self._turn_at(table_id)] = now
        for other, panel in room.panels.items():
            if not _choices(panel):
                self._behind_since.setdefault(other, now)
        await self._tap(room, user_id, message, custom_id)

    def _panel_changed(self, panel: Message) -> None:
        behind_since = self._behind_since.pop(panel.owner, None)
        if choices := _choices(panel):
            _, table_id, decision, _ = parse_tap(choices[0])
            if self._offered.get(panel.owner) != (table_id, decision):
                self._offered[panel.owner] = (table_id, decision)
                self._time_turn(table_id, panel.changed_at)
        elif behind_since and self.is_measuring:
            self._waits.onlookers.append(panel.changed_at - behind_since + LATENCY)

    def _time_turn(self, table_id: int, shown_at: float) -> None:
        """Times it from the last tap, less one pace for each turn that the bot has taken since."""
        turn, moved_at = self._turn_at(table_id), self._moved_at[table_id]
        tapped_in = max((earlier for earlier in moved_at if earlier < turn), default=None)
        if self.is_measuring and tapped_in is not None:
            pauses = (turn - tapped_in - 1) * PACE_SECONDS
            self._waits.turns.append(shown_at - moved_at[tapped_in] - pauses + LATENCY)

    def _turn_at(self, table_id: int) -> int:
        """The bot numbers a table's turns, and stores each before it shows it."""
        rows = self._database.execute("SELECT turn FROM tables WHERE id = ?", (table_id,)).fetchall()
        return rows[0][0] if rows else 0

    async def _tap(self, room: Room, user_id: int, message: Message, custom_id: str) -> None:
        tapped, counts = time.monotonic(), self.is_measuring
        try:
            async with asyncio.timeout(_GIVE_UP_SECONDS):
                answered = await self._crowd.tap(room, user_id, message, custom_id)
        except TimeoutError:
            answered = time.monotonic()
        if counts:
            self._waits.answers.append(answered - tapped + LATENCY)
            if room.table.changed_at:
                self._waits.table_ages.append(max(0, tapped - room.table.changed_at))


def _choices(panel: Message) -> list[str]:
    """Returns the buttons that take a turn. Changing a bid that is already made is none."""
    return [] if panel.enabled("revise") else panel.enabled("move") or panel.enabled("pick")
