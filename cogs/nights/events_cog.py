"""What happens in Discord around the card nights."""

from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.clock import Clock
from cogs.nights.displays import NightDisplays
from cogs.nights.runner import NightRunner
from cogs.nights.service import Nights


@dataclass
class NightEventsCog(commands.Cog):
    client: discord.Client
    clock: Clock
    nights: Nights
    runner: NightRunner
    displays: NightDisplays

    @commands.Cog.listener()
    async def on_tables_awake(self) -> None:
        self.clock.spawn(self._catch_up())

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.displays.messages_deleted({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.displays.messages_deleted(event.message_ids)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self.runner.thread_locked(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.nights.abandon(lambda place: place.channel_id == channel.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.nights.abandon(lambda place: place.guild_id == guild.id)

    async def _catch_up(self) -> None:
        for night in self.nights.all():
            await self.displays.wake(night)
            self.runner.wake(night)
        # A removal while the bot was down sends no event.
        await self.nights.abandon(lambda place: self.client.get_guild(place.guild_id) is None)
