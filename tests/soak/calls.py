"""People who ask to be called, and never come. The rooms' lobbies call them."""

import random

from tests.soak.people import NAMES, Person
from tests.soak.witness import Witness


class Bystanders:
    """One is on every server's list, so lobbies race for them. Each server also has one not yet called."""

    def __init__(self, world: Witness, guild_ids: list[int], rng: random.Random) -> None:
        self._world = world
        self._random = rng
        self._channels = {guild_id: world.add_channel(guild_id, "chat") for guild_id in guild_ids}
        everywhere = world.add_person(guild_ids[0], NAMES[-1])
        for guild_id in guild_ids[1:]:
            world.add_member(guild_id, everywhere)
        self._asking = [Person(world, rng, everywhere, NAMES[-1], one) for one in self._channels.values()]
        self._newest = {guild_id: self._newcomer(guild_id) for guild_id in guild_ids}

    def open(self) -> bool:
        """Whether all of them are on their lists."""
        self._asking = [person for person in self._asking if not person.newest("stop_calls")]
        for person in self._asking:
            if games := person.newest("call_me"):
                person.press(games, games.doing("call_me"))
            else:
                person.command("games")
        return not self._asking

    def act(self, is_winding_down: bool) -> None:
        for guild_id, user_id in self._newest.items():
            if user_id in self._world.called_at and not is_winding_down:
                self._newest[guild_id] = self._newcomer(guild_id)
        self.open()

    def _newcomer(self, guild_id: int) -> int:
        user_id = self._world.add_person(guild_id, NAMES[-1])
        self._asking.append(Person(self._world, self._random, user_id, NAMES[-1], self._channels[guild_id]))
        return user_id
