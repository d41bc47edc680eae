"""The bot joins and leaves servers, and they delete channels."""

import contextlib
import math
from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.clock import DAY, Clock
from bot.delivery.announcer import Announcer, Blocked
from bot.engine.game import Games
from bot.preferences import ServerSettings
from bot.services.alarm import PutOff
from bot.services.membership import Membership
from bot.services.settings import SavedSettings
from bot.store.database import StoreUnavailable
from bot.tables.table import Place
from bot.text.language import language_for_locale, translator
from cogs.setup.screens.hello import hello


@dataclass
class JoiningCog(commands.Cog):
    client: discord.Client
    clock: Clock
    games: Games
    membership: Membership
    servers: SavedSettings[ServerSettings]
    announcer: Announcer
    _connected_at: float = 0

    @commands.Cog.listener()
    async def on_connect(self) -> None:
        self._connected_at = self.clock.now()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.clock.spawn(self._catch_up())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.clock.spawn(self._join(guild, greet=True))

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """`on_ready` sees to all servers at once, but for those whose details come later."""
        if self.client.is_ready():
            # A server that adds the bot while it is connected comes as `on_guild_join`.
            self.clock.spawn(self._join(guild, greet=self._is_just_joined(guild, self._connected_at)))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.clock.spawn(self.membership.leave([guild.id]))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.clock.spawn(self._forget_deleted_channels(channel.guild))

    async def _catch_up(self) -> None:
        guilds = list(self.client.guilds)
        new = await self.membership.catch_up([guild.id for guild in guilds])
        for guild in guilds:
            if self.clock.stopped:
                return
            if guild.id in new:
                await self._join(guild, greet=self._is_just_joined(guild))
            else:
                await self._forget_deleted_channels(guild)

    def _is_just_joined(self, guild: discord.Guild, before: float = math.inf) -> bool:
        """A new database is no reason to greet every server again."""
        since = guild.me.joined_at if guild.me else None
        return since is not None and self.clock.now() - DAY < since.timestamp() < before

    async def _join(self, guild: discord.Guild, greet: bool) -> None:
        if await self.membership.join(guild.id, greet):
            with contextlib.suppress(Blocked, PutOff):
                await self._greet(guild)
        await self._forget_deleted_channels(guild)

    async def _forget_deleted_channels(self, guild: discord.Guild) -> None:
        allowed = self.servers.of(guild.id).allowed_channels
        # During an outage, a server seems to have no channels at all.
        if not guild.unavailable and (left := tuple(filter(guild.get_channel, allowed))) != allowed:
            with contextlib.suppress(StoreUnavailable):  # The next start makes up for it.
                await self.servers.change(guild.id, allowed_channels=left)

    async def _greet(self, guild: discord.Guild) -> None:
        settings = self.servers.of(guild.id)
        t = translator(settings.language or language_for_locale(guild.preferred_locale.value))
        for channel in (guild.system_channel, *guild.text_channels):
            if channel and guild.me and channel.permissions_for(guild.me).send_messages:
                await self.announcer.post(
                    Place(guild.id, channel.id), hello(t, self.games), f"hello/{guild.id}"
                )
                return
