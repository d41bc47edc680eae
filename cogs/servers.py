"""The bot joins and leaves servers."""

import contextlib

import discord
from discord.ext import commands

from bot.clock import DAY
from bot.delivery.failures import Undelivered
from bot.jobs.upkeep import Upkeep
from bot.jobs.weekly import WeeklyPosts
from bot.store import servers
from bot.store.database import StoreUnavailable
from bot.text.language import language_for_locale, translator
from bot.ui.hello import hello
from cogs.base import AdutCog, Services


class Servers(AdutCog):
    """Whatever cannot be stored now is made up for at the next start."""

    def __init__(self, services: Services, weekly: WeeklyPosts, upkeep: Upkeep) -> None:
        super().__init__(services)
        self._weekly = weekly
        self._upkeep = upkeep

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.services.clock.spawn(self._catch_up())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.services.clock.spawn(self._join(guild, greet=True))

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """After an outage. At a start, `on_ready` sees to all servers at once."""
        if self.services.client.is_ready():
            self.services.clock.spawn(self._join(guild, greet=False))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.services.clock.spawn(self._leave([guild.id]))

    async def _catch_up(self) -> None:
        """No event tells of what happened while the bot was down."""
        client, clock = self.services.client, self.services.clock
        joined, kept = await self.services.database.read(servers.known)
        for guild in client.guilds:
            if clock.stopped:
                return
            if guild.id in joined:
                await self._weekly.plan(guild.id)
            else:
                # A new database is no reason to greet every server again.
                since = guild.me.joined_at if guild.me else None
                await self._join(guild, greet=since is not None and clock.now() - since.timestamp() < DAY)
        await self._leave([guild_id for guild_id in kept if client.get_guild(guild_id) is None])

    async def _join(self, guild: discord.Guild, greet: bool) -> None:
        with contextlib.suppress(StoreUnavailable, Undelivered):
            await self.services.database.write(servers.join, guild.id)
            if greet and await self.services.database.write(servers.claim_greeting, guild.id):
                await self._greet(guild)
        await self._weekly.plan(guild.id)

    async def _leave(self, guild_ids: list[int]) -> None:
        if guild_ids:
            with contextlib.suppress(StoreUnavailable):
                await self.services.database.write(servers.leave, guild_ids, self.services.clock.now())
        self._upkeep.wake()

    async def _greet(self, guild: discord.Guild) -> None:
        settings = self.services.servers.of(guild.id)
        t = translator(settings.language or language_for_locale(guild.preferred_locale.value))
        for channel in (guild.system_channel, *guild.text_channels):
            if channel and guild.me and channel.permissions_for(guild.me).send_messages:
                await self.services.api.send(channel.id, hello(t), once=f"hello/{guild.id}")
                return
