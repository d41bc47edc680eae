"""A channel and its regulars. They all act in the same instant, so joins, starts and bids collide."""

import random
from collections import Counter

from bot.games.registry import GAMES
from bot.preferences import HandBy
from tests.soak.people import NAMES, Person
from tests.soak.plan import TableKind
from tests.soak.screens import Screen
from tests.soak.witness import Witness

_CHAT = 0.15
_DELETIONS = 0.002
# There may be nobody to call, and the game must start all the same.
_CALLS_TRIED = 4


class Venue:
    """A channel or a thread with one table at a time."""

    def __init__(self, world: Witness, channel_id: int, people: list[Person]) -> None:
        self.world = world
        self.channel_id = channel_id
        self.people = people

    def public(self) -> list[Screen]:
        return self.world.screens(None, self.channel_id)

    def table(self) -> Screen | None:
        """The newest, unless that is the end of an earlier game, posted late."""
        tables = [screen for screen in self.public() if screen.is_table]
        ended = {screen.table_id for screen in tables if screen.is_final}
        return max(tables, key=lambda screen: (screen.table_id not in ended, screen.message.id), default=None)


class Room(Venue):
    def __init__(self, world: Witness, guild_id: int, kind: TableKind, rng: random.Random) -> None:
        channel_id = world.add_channel(guild_id, kind.game)
        people = [
            Person(world, rng, world.add_person(guild_id, name), name, channel_id)
            for name in NAMES[: kind.people]
        ]
        super().__init__(world, channel_id, people)
        self._kind = kind
        self._random = rng
        self._tries_to_call: Counter[int] = Counter()

    def open(self) -> bool:
        """Whether there is a table, and all who want their hands by DM have said so."""
        if waiting := [person for person in self.people[: self._kind.by_dm] if not person.by_dm]:
            for person in waiting:
                self._ask_for_dms(person)
            return False
        if self.table():
            return True
        for person in self.people:
            person.command(GAMES[self._kind.game].command.name, **self._kind.options)
        return False

    def act(self, is_winding_down: bool) -> None:
        table = self.table()
        if table is None:
            return
        for person in self.people:
            if table.doing("start"):
                self._act_in_lobby(person, table)
            elif not table.is_final:
                person.play(table)
            elif not is_winding_down:
                person.press(table, table.doing("rematch"))
        if not (table.is_final or is_winding_down):
            self._disturb(table)

    def _ask_for_dms(self, person: Person) -> None:
        settings = person.newest("hand_by")
        if settings is None:
            person.command("me")
        elif taps := [tap for tap in settings.doing("hand_by") if tap.choice == HandBy.DM]:
            person.press(settings, taps)
        else:
            person.by_dm = True

    def _act_in_lobby(self, person: Person, lobby: Screen) -> None:
        seated = {line.removesuffix(" · host") for line in lobby.text.splitlines()}
        if person.name not in seated:
            person.press(lobby, lobby.doing("join"))
        elif not all(one.name in seated for one in self.people):
            return
        elif lobby.doing("call_players") and self._tries_to_call[lobby.table_id] < _CALLS_TRIED:
            self._tries_to_call[lobby.table_id] += 1
            person.press(lobby, lobby.doing("call_players"))
        elif lobby.text.count("🤖") < self._kind.computers and lobby.doing("add_computer"):
            person.press(lobby, lobby.doing("add_computer"), may_double=False)
        elif not self._kind.is_strong or "Strong computers" in lobby.text:
            person.press(lobby, lobby.doing("start"))
        elif menu := person.newest("set_level", lobby.table_id):
            person.press(menu, menu.doing("set_level"), selected="strong")
        elif f"{person.name} · host" in lobby.text:
            person.press(lobby, lobby.doing("more"))

    def _disturb(self, table: Screen) -> None:
        if self._random.random() < _CHAT:
            self.world.chat(self.people[0].id, self.channel_id)
        if self._random.random() < _DELETIONS:
            self.world.delete(table.message)
