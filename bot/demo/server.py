"""The demo's one server: a channel, four people to play as, the samples, and a lobby ready to start."""

from pathlib import Path
from typing import cast

import simcord

import cogs
from bot import features
from bot.app import Adut
from bot.demo.samples import LEVELS, store_samples
from bot.games.registry import GAMES
from bot.screens.layout import taps_in
from bot.screens.taps import parse_tap
from bot.store import schema
from bot.tables.table import Place, Seat, Table

_TOPIC = "A simulated Discord. Tap Start, or type / for commands. Sample A to E are played by computers."
_COMPUTERS = 2
_GAME_COMMANDS = {game.command.name for game in GAMES.values()}
_OTHER_PEOPLE = ("Friend", "Cousin", "Uncle")


class DemoServer:
    def __init__(self, env: simcord.Env) -> None:
        owner = env.create_user("Guest")
        self._guild = env.create_guild("Adut demo", owner=owner)
        self._env = env
        self.channel = self._guild.create_text_channel("cards", topic=_TOPIC)
        self.guest = self._guild.add_member(owner)
        self.people = [self.guest, *(self._guild.add_member(env.create_user(name)) for name in _OTHER_PEOPLE)]
        self._offered_id = 0

    async def add_samples(self, path: Path) -> None:
        """Call before the bot starts, which then finds a week that it has yet to post."""
        members = {name: self._guild.add_member(self._env.create_user(name)) for name in LEVELS}
        players = [Seat(True, member.id, name) for name, member in members.items()]
        place, now = Place(self._guild.id, self.channel.id), self._env.now().timestamp()
        async with schema.writing(path, GAMES, features.keepers()) as db:
            await db.run("BEGIN")
            await store_samples(db, place, players, now)
            if "daily" in cogs.FEATURES:
                from bot.demo.daily_samples import store_daily_samples

                await store_daily_samples(db, place, players, now)
            await db.run("COMMIT")

    async def offer_raub(self) -> None:
        await self.guest.slash(self.channel, "raub", preset="short")
        table = self._table()
        assert table is not None
        self._offered_id = table.id
        for _ in range(_COMPUTERS):
            await self._tap_in_offer("add_computer")

    async def make_room_for(self, channel_id: int, wish: str) -> None:
        """A channel holds one table, so the lobby that nobody asked for gives way to one that they do.

        Once somebody has joined or started it, it is theirs, and stays as it would in Discord.
        `wish` is a command's name or a button's id.
        """
        table, tap = self._table(), parse_tap(wish)
        if table is None or table.id != self._offered_id or table.match or channel_id != self.channel.id:
            return
        opens_a_table = tap.action == "open_table" if tap else wish in _GAME_COMMANDS
        if opens_a_table and [seat.user_id for seat in table.seats if seat.is_person] == [self.guest.id]:
            await self._tap_in_offer("leave")

    def _table(self) -> Table | None:
        return cast(Adut, self._env.bot).tables.in_channel(self.channel.id)

    async def _tap_in_offer(self, action: str) -> None:
        # Chat that buries a lobby makes the bot post it again.
        for message in reversed(self.channel.history(viewer=self.guest)):
            for tap in taps_in(message.components):
                if (tap.action, tap.target) == (action, self._offered_id):
                    await self.guest.click(message, custom_id=str(tap))
                    return
