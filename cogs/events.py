"""What happens in Discord around the tables."""

from collections.abc import Callable

import discord
from discord.ext import commands

from bot.tables.endings import end
from bot.tables.table import Ending, Place
from cogs.base import AdutCog, Services


class Events(AdutCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shards_down: set[int] = set()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # A removal while the bot was down sends no event.
        client = self.services.client
        await self._close_tables(lambda place: client.get_guild(place.guild_id) is None)
        await self.boards.recheck_permissions()
        await self.services.timers.release()
        self.boards.wake()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.services.timers.hold()

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_ready")
    async def on_shard_back(self, shard_id: int) -> None:
        if shard_id in self._shards_down:
            self._shards_down.remove(shard_id)
            if not self._shards_down:
                await self.services.timers.release()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.flags.ephemeral:
            return
        if board := self.boards.in_channel(message.channel.id):
            board.scene.chat.append(message.id)
        if message.author == self.services.client.user:
            self.boards.own_message_posted(message)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.boards.messages_deleted(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.boards.messages_deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_tables(lambda place: channel.id in (place.channel_id, place.parent_id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_tables(lambda place: place.channel_id == event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self.boards.thread_changed(event.thread_id, event.data["thread_metadata"].get("locked", False))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close_tables(lambda place: place.guild_id == guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_changed(
        self, _: object, changed: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        await self.boards.recheck_permissions(changed.guild.id)

    async def _close_tables(self, is_gone: Callable[[Place], bool]) -> None:
        for table in self.tables.all():
            if is_gone(table.place):
                self.boards.of(table).scene.is_forbidden = True
                await self.tables.try_change(table.id, end, Ending.CHANNEL_GONE)
