"""The demo's one server: a channel, two people to play as, the samples, and a lobby ready to start."""

from pathlib import Path

import simcord

from bot.demo.samples import LEVELS, store_samples
from bot.games.registry import GAMES
from bot.store.database import Database
from bot.tables.table import Place, Seat

_TOPIC = "A simulated Discord. Tap Start, or type / for commands. Sample A to E are played by computers."
_COMPUTERS = 2
_CANNOT_DM = 50007
_NO_PERMISSION = 50013


class DemoServer:
    def __init__(self, env: simcord.Env) -> None:
        owner = env.create_user("Guest")
        self._guild = env.create_guild("Adut demo", owner=owner)
        self._env = env
        self.channel = self._guild.create_text_channel("cards", topic=_TOPIC)
        self.guest = self._guild.add_member(owner)
        self.friend = self._guild.add_member(env.create_user("Friend"))
        self._offer: simcord.ResponseMessage | None = None
        # The preview shows one channel, so a hand or a table that went elsewhere would be lost.
        env.inject_error("POST", "/users/@me/channels", status=403, code=_CANNOT_DM, times=None)
        env.inject_error("POST", "/channels/*/threads", status=403, code=_NO_PERMISSION, times=None)

    async def add_samples(self, path: Path) -> None:
        """Call before the bot starts, which then finds a week that it has yet to post."""
        members = {name: self._guild.add_member(self._env.create_user(name)) for name in LEVELS}
        players = [Seat(True, member.id, name) for name, member in members.items()]
        database = Database(path)
        await database.open()
        try:
            place = Place(self._guild.id, self.channel.id)
            await database.write(store_samples, place, players, self._env.now().timestamp())
        finally:
            database.close()

    async def offer_raub(self) -> None:
        self._offer = (await self.guest.slash(self.channel, "raub", preset="short")).response
        assert self._offer is not None
        for _ in range(_COMPUTERS):
            await self.guest.click(self._offer, label="Add computer")

    async def make_room_for(self, command: str) -> None:
        """A channel holds one table, so the lobby that nobody asked for gives way to one that they do."""
        if command in GAMES and self._offer:
            offer, self._offer = self._offer, None
            try:
                await self.guest.click(offer, label="Leave")
            except (simcord.SetupError, simcord.BackendError):
                return  # It has started or closed.
