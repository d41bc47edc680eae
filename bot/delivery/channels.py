"""What happens in the tables' channels: chat, deletions, and permissions lost or regained."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import discord

from bot.delivery import permissions
from bot.delivery.display import Display
from bot.delivery.displays import Displays
from bot.delivery.request import Request
from bot.screens.layout import taps_in
from bot.services.access import Access, Report
from bot.tables.table import Pause, Place, Table


@dataclass
class Channels:
    client: discord.Client
    displays: Displays
    report: Report

    def message_posted(self, message: discord.Message) -> None:
        if display := self.displays.in_channel(message.channel.id):
            display.channel.chat.append(message.id)
        if message.author == self.client.user:
            # A request that was given up on may land after all, and only this event tells of it.
            tap = next(taps_in(message.components), None)
            display = self.displays.find(tap.target) if tap else None
            if display and display.channel.table.place.channel_id == message.channel.id:
                display.sighted(message)

    def messages_deleted(self, channel_id: int, message_ids: Iterable[int]) -> None:
        if display := self.displays.in_channel(channel_id):
            for message_id in message_ids:
                if message_id in display.channel.chat:
                    display.channel.chat.remove(message_id)
                display.table_message.deleted(message_id)

    async def gone(self, is_gone: Callable[[Place], bool]) -> None:
        for display in self.displays.all():
            if is_gone(display.channel.table.place):
                display.channel.is_forbidden = True
                await self.report(Access.CHANNEL_GONE, display.channel.table.id, 0)

    async def thread_changed(self, thread_id: int, is_locked: bool) -> None:
        if display := self.displays.in_channel(thread_id):
            display.channel.is_locked = is_locked
            await self._check_cached(display)

    async def permissions_changed(self, guild_id: int | None = None) -> None:
        for display in self.displays.all():
            if guild_id in (None, display.channel.table.place.guild_id):
                await self._check_cached(display)

    async def lacking(self, request: Request, table: Table) -> list[str]:
        """Returns the permissions that the bot lacks at a table, and pauses or resumes the table to match."""
        display, channel = self.displays.of(table), request.interaction.channel
        if request.channel_id != table.place.channel_id:
            return await self._check_cached(display) if table.pause is Pause.PERMISSION else []
        display.channel.is_locked = isinstance(channel, discord.Thread) and channel.locked
        held = discord.Permissions.all() if request.in_dm else request.interaction.app_permissions
        return await self._check(display, held)

    async def _check_cached(self, display: Display) -> list[str]:
        held = permissions.held_at(self.client, display.channel.table.place)
        return [] if held is None else await self._check(display, held)

    async def _check(self, display: Display, held: discord.Permissions) -> list[str]:
        channel, table = display.channel, display.channel.table
        needed = permissions.IN_LOCKED_THREAD if channel.is_locked else permissions.needed_at(table.place)
        lacking = permissions.missing(held, needed)
        was_forbidden, channel.is_forbidden = channel.is_forbidden, bool(lacking)
        if lacking:
            await self.report(Access.CHANNEL_CLOSED, table.id, 0)
        elif was_forbidden or table.pause is Pause.PERMISSION:
            await self.report(Access.CHANNEL_OPEN, table.id, 0)
            display.redraw()
        return lacking
