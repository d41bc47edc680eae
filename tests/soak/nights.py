"""A channel whose people hold one card night after another, with an organiser who cuts every wait short."""

import random
import time

from bot.games.registry import GAMES
from cogs.nights.model.night import REMINDER_SECONDS, Stage
from tests.soak.people import NAMES, Person
from tests.soak.plan import NightKind
from tests.soak.rooms import Venue
from tests.soak.screens import Screen
from tests.soak.witness import Witness

# A command that seems lost may have planned a night all the same, whose message is then still to come.
_PLANNING_SECONDS = 10
_REMINDED_WITHIN_SECONDS = 10


class Club:
    def __init__(self, world: Witness, guild_id: int, kind: NightKind, rng: random.Random) -> None:
        self._world = world
        self._kind = kind
        self._random = rng
        self.channel_id = world.add_channel(guild_id, "nights")
        self._people = [
            Person(world, rng, world.add_person(guild_id, name), name, self.channel_id)
            for name in NAMES[: kind.people]
        ]
        self._first_game = rng.randrange(len(kind.games))
        self._seen: set[int] = set()
        self.threads: dict[int, Venue] = {}

    def nights(self) -> list[Screen]:
        """The messages of those that are not over."""
        return [
            screen for screen in self._world.screens(None, self.channel_id) if screen.doing("night_manage")
        ]

    @property
    def is_playing(self) -> bool:
        return any((table := thread.table()) and table.doing("hand") for thread in self.threads.values())

    def open(self) -> bool:
        if self._oldest_coming():
            return True
        game = GAMES[self._kind.games[(self._first_game + len(self._seen)) % len(self._kind.games)]]
        preset = min(game.presets, key=lambda key: game.expected_moves(game.presets[key].rules, 3))
        # Either the reminder comes first or the organiser's "Start now" does.
        hour = time.time() + REMINDER_SECONDS + self._random.uniform(0, _REMINDED_WITHIN_SECONDS)
        self._people[0].command(
            "night",
            _PLANNING_SECONDS,
            game=game.name,
            when=f"<t:{hour:.0f}:F>",
            rounds=self._kind.rounds,
            preset=preset,
        )
        return False

    def act(self, is_winding_down: bool) -> None:
        if not is_winding_down:
            self.open()
        if night := self._oldest_coming():
            self._seen.add(night.table_id)
            self._attend(night)
        for thread_id in self._world.threads_of(self.channel_id):
            self._play_in(self.threads.setdefault(thread_id, Venue(self._world, thread_id, [])))

    def _oldest_coming(self) -> Screen | None:
        """People who have been told the winner do not wait at that night, whatever its message says."""
        over = {
            post.taps[0].target
            for post in self._world.posts
            if post.channel_id == self.channel_id and [tap.action for tap in post.taps] == ["night_standings"]
        }
        return next((night for night in reversed(self.nights()) if night.table_id not in over), None)

    def _attend(self, night: Screen) -> None:
        *punctual, latecomer = self._people
        if night.doing("night_standings"):
            if latecomer.name not in night.text:
                latecomer.press(night, night.doing("night_here"))
            if "Next round:" in night.text:
                self._hurry(night, Stage.BREAK)
            return
        come = night.text.partition("Not here yet")[0]
        missing = [person for person in punctual if person.name not in come]
        for person in missing:
            person.press(night, night.doing("night_in", "night_here"))
        # Once all who signed up are here, the cards are dealt by themselves.
        if not missing and night.doing("night_in"):
            self._hurry(night, Stage.SIGN_UP)
        elif not missing and "when all are here" not in night.text:
            self._hurry(night, Stage.CHECK_IN)

    def _hurry(self, night: Screen, stage: Stage) -> None:
        organiser = self._people[0]
        menu = organiser.newest("night_hurry", night.table_id)
        if menu and menu.doing("night_hurry")[0].choice == stage:
            organiser.press(menu, menu.doing("night_hurry"))
        else:
            organiser.press(night, night.doing("night_manage"))

    def _play_in(self, thread: Venue) -> None:
        """People learn where they sit only from their ping. A thread has other people in each round."""
        calls = [one.message for one in thread.public() if "This is your table" in one.message.content]
        this_round = calls[0].content.splitlines()[0] if calls else ""
        called = {
            one for call in calls if call.content.startswith(this_round) for one in call.mention_user_ids
        }
        seated = {one.id: one for one in thread.people}
        thread.people[:] = [
            seated.get(one.id) or Person(self._world, self._random, one.id, one.name, thread.channel_id)
            for one in self._people
            if one.id in called
        ]
        if (table := thread.table()) and table.doing("hand"):
            for person in thread.people:
                person.play(table)
