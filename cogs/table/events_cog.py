"""What happens in Discord around the tables."""

from collections.abc import Callable
from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.delivery.channels import Channels
from bot.delivery.displays import Displays
from bot.engine.game import Games
from bot.screens.layout import notice
from bot.services.shards import Shards
from bot.services.tables import TableClosed
from bot.services.timers import Timers
from bot.tables.table import Table
from bot.text.language import translator


@dataclass
class EventsCog(commands.Cog):
    client: discord.Client
    games: Games
    timers: Timers
    displays: Displays
    channels: Channels
    shards: Shards

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # A removal while the bot was down sends no event.
        await self.channels.gone(lambda place: not (place.is_dm or self.client.get_guild(place.guild_id)))
        await self.channels.permissions_changed()
        await self.timers.release()
        self._wake(lambda table: True)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """When one of several shards begins a new session, no `on_ready` follows."""
        if self.client.is_ready() and self.shards.how_many() > 1:
            self._wake(lambda table: shard_id in self.shards.of_table(table))

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A server's details may come after `on_ready`, or anew after an outage."""
        if self.client.is_ready():
            await self.channels.permissions_changed(guild.id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.timers.hold(shard_id)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_ready")
    async def on_shard_back(self, shard_id: int) -> None:
        await self.timers.release(shard_id)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self.channels.message_posted(message)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.channels.messages_deleted(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.channels.messages_deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.channels.gone(lambda place: channel.id in (place.channel_id, place.parent_id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.channels.gone(lambda place: place.channel_id == event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self.channels.thread_changed(
            event.thread_id, event.data["thread_metadata"].get("locked", False)
        )

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.channels.gone(lambda place: place.guild_id == guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_changed(
        self, _: object, changed: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        await self.channels.permissions_changed(changed.guild.id)

    def _wake(self, concerns: Callable[[Table], bool]) -> None:
        self.displays.wake(notice(TableClosed(self.games).words(translator())), concerns)
        self.client.dispatch("tables_awake")
