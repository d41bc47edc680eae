"""A night's threads and calls, and finding those whose making was never confirmed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.delivery import permissions
from bot.delivery.announcer import Announcer, Blocked, Search, setbacks
from bot.delivery.api import Api
from bot.preferences import Preferences
from bot.screens.layout import taps_in
from bot.services.alarm import PutOff
from bot.services.settings import SavedSettings
from bot.tables.table import Place
from bot.text.language import translator
from cogs.nights.model.night import Call, CallReason, Night, Seating
from cogs.nights.screens.calls import call_message, thread_name

NEEDED = permissions.EVERYTHING


def may_mention(role: discord.Role, held: discord.Permissions) -> bool:
    return role.mentionable or held.mention_everyone or held.administrator


@dataclass
class NightPosts:
    client: discord.Client
    api: Api
    announcer: Announcer
    preferences: SavedSettings[Preferences]

    def is_open(self, thread_id: int) -> bool:
        thread = self.client.get_channel(thread_id)
        return isinstance(thread, discord.Thread) and not thread.locked

    def is_locked(self, thread_id: int) -> bool:
        thread = self.client.get_channel(thread_id)
        return isinstance(thread, discord.Thread) and thread.locked

    async def open_thread(self, night: Night, seating: Seating) -> int:
        channel, name = self._channel(night), thread_name(translator(night.setup.language), night, seating)
        self.announcer.require(night.place, NEEDED)
        for thread in channel.threads if seating.is_thread_tried else ():
            is_ours = thread.owner_id == channel.guild.me.id and thread.id > night.message_id
            if is_ours and thread.name == name and thread.last_message_id is None and not thread.locked:
                return thread.id
        with setbacks():
            return await self.api.create_thread(channel.id, name)

    async def post(self, night: Night, call: Call, note: Callable[[], Awaitable[bool]]) -> int:
        if call.reason is CallReason.ROLE:
            with setbacks():
                await self._check_role(night)
        layout = call_message(translator(night.setup.language), night, call)
        wanted = tuple(user_id for user_id in layout.pings if self.preferences.of(user_id).pings)
        search, key = _search(night, call), f"night/{night.id}/{call.number}"
        return await self.announcer.post(
            search.place,
            layout._replace(pings=wanted),
            key,
            note=note,
            unconfirmed=search if call.is_tried else None,
        )

    async def withdraw(self, night: Night, call: Call) -> None:
        message_id = call.message_id or await self.announcer.find(_search(night, call))
        if message_id:
            with setbacks():
                await self.api.delete(call.channel_id, message_id)

    async def _check_role(self, night: Night) -> None:
        """A weekly night outlasts its organiser's rights, so they are asked for at each ping."""
        channel = self._channel(night)
        role, organiser_id = channel.guild.get_role(night.role_id), night.organiser_id
        if role is None or organiser_id is None:
            raise Blocked("its role or its organiser has gone")
        organiser = await self.api.limited(lambda: channel.guild.fetch_member(organiser_id))
        if not may_mention(role, channel.permissions_for(organiser)):
            raise Blocked("its organiser may no longer mention the role")

    def _channel(self, night: Night) -> discord.TextChannel:
        guild = self.client.get_guild(night.place.guild_id)
        if guild and guild.unavailable:
            raise PutOff("the server is unavailable")
        channel = guild and guild.get_channel(night.place.channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise Blocked("its channel has gone")
        return channel


def _search(night: Night, call: Call) -> Search:
    """A call is known by its buttons or, if it has none, by its words."""

    def is_it(message: discord.Message) -> bool:
        marks = {(tap.target, tap.number) for tap in taps_in(message.components)}
        words = call_message(translator(night.setup.language), night, call).content
        return (night.id, call.number) in marks or (not marks and message.content == words)

    is_in_thread = call.channel_id != night.place.channel_id
    place = (
        Place(night.place.guild_id, call.channel_id, night.place.channel_id) if is_in_thread else night.place
    )
    return Search(
        place, is_it, discord.utils.snowflake_time(night.message_id).timestamp() if night.message_id else 0
    )
