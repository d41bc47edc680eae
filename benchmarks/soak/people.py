"""People who play from the messages that they can see, and try again when nothing happens."""

import asyncio
import random
import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.soak.screens import Screen
from benchmarks.soak.witness import Witness
from bot.ui.taps import Tap

_NAMES = ("North", "East", "South", "West")
_PATIENCE_SECONDS = 3
_DOUBLE_TAPS = 0.15
_CHAT = 0.15
_DELETIONS = 0.002


class Kind(NamedTuple):
    command: str
    options: dict[str, str | int]
    people: int
    computers: int


class Room:
    """A channel and its regulars. They all act in the same instant, so joins, starts and bids collide."""

    def __init__(self, world: Witness, guild_id: int, number: int, kind: Kind, seed: int) -> None:
        self.world = world
        self.kind = kind
        self.random = random.Random(f"{seed}/{number}")
        self.channel_id = world.add_channel(guild_id, f"table-{number}")
        self.people = [Person(self, world.add_person(guild_id, name), name) for name in _NAMES[: kind.people]]
        self.is_winding_down = False

    def public(self) -> list[Screen]:
        return [Screen(one.components, one) for one in self.world.seen_by(None, self.channel_id)]

    def table(self) -> Screen | None:
        """The newest, unless that is the end of an earlier game, posted late."""
        tables = [screen for screen in self.public() if screen.is_table]
        ended = {screen.table_id for screen in tables if screen.is_final}
        return max(tables, key=lambda screen: (screen.table_id not in ended, screen.message.id), default=None)

    async def play(self, think_seconds: float) -> None:
        """Until it is cancelled."""
        while True:
            await asyncio.sleep(self.random.uniform(0.2, 1.8) * think_seconds)
            table = self.table()
            for person in self.people:
                person.act(table)
            if table and not table.is_final and not self.is_winding_down:
                self._disturb(table)

    def _disturb(self, table: Screen) -> None:
        if self.random.random() < _CHAT:
            self.world.chat(self.people[0].id, self.channel_id)
        if self.random.random() < _DELETIONS:
            self.world.delete(table.message)


class Person:
    def __init__(self, room: Room, user_id: int, name: str) -> None:
        self._room = room
        self._world = room.world
        self._random = room.random
        self.id = user_id
        self.name = name
        self._tried: tuple[object, float] = (None, 0)
        self._watched = ("", 0.0)

    def panels(self, table_id: int) -> Iterator[Screen]:
        """The newest first."""
        for message in reversed(self._world.seen_by(self.id, self._room.channel_id)):
            screen = Screen(message.components, message)
            if screen.is_panel and screen.table_id == table_id:
                yield screen

    def act(self, table: Screen | None) -> None:
        room = self._room
        if table is None:
            if not room.is_winding_down and self._is_worth_trying("open"):
                self._world.command(self.id, room.channel_id, room.kind.command, **room.kind.options)
        elif table.is_final:
            if not room.is_winding_down:
                self._press(table, table.doing("rematch"))
        elif table.doing("join"):
            self._act_in_lobby(table)
        else:
            self._act_in_game(table)

    def _act_in_lobby(self, lobby: Screen) -> None:
        if f"**{self.name}**" not in lobby.text:
            self._press(lobby, lobby.doing("join"))
        elif all(f"**{person.name}**" in lobby.text for person in self._room.people):
            if lobby.text.count("🤖") < self._room.kind.computers:
                self._press(lobby, lobby.doing("add_computer"), may_double=False)
            else:
                self._press(lobby, lobby.doing("start"))

    def _act_in_game(self, table: Screen) -> None:
        panel = next(self.panels(table.table_id), None)
        if panel and (moves := panel.doing("move")):
            # In Raub, players who follow too often never finish.
            folds = [move for move in moves if move.choice == "fold"]
            self._press(panel, folds if folds and self._random.random() < 0.6 else moves)
        elif panel is None:
            self._press(table, table.doing("hand"))
        elif panel.text != self._watched[0]:
            self._watched = (panel.text, time.monotonic())
        elif time.monotonic() > self._watched[1] + _PATIENCE_SECONDS * self._random.uniform(0.3, 1):
            # After a restart, no panel changes until it is tapped.
            screen = self._random.choice([panel, panel, table])
            self._press(screen, screen.doing("refresh", "hand"))

    def _press(self, screen: Screen, taps: list[Tap], may_double: bool = True) -> None:
        if self._is_worth_trying(taps[0][:3]):
            for _ in range(1 + (may_double and self._random.random() < _DOUBLE_TAPS)):
                self._world.press(self.id, screen, self._random.choice(taps))

    def _is_worth_trying(self, what: object) -> bool:
        if what == self._tried[0] and time.monotonic() < self._tried[1] + _PATIENCE_SECONDS:
            return False
        self._tried = (what, time.monotonic())
        return True
