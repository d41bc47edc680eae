"""A night's threads and calls, and finding those whose making was never confirmed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import discord

from bot.delivery import permissions
from bot.delivery.api import Api
from bot.delivery.failures import Failure, Undelivered
from bot.preferences import Preferences
from bot.screens.layout import taps_in
from bot.services.settings import SavedSettings
from bot.text.language import translator
from cogs.nights.model.night import Call, Night, Reason, Seating
from cogs.nights.screens.calls import call_message, thread_name
from cogs.weekly.posting import Blocked, PutOff

NEEDED = permissions.EVERYTHING


def may_mention(role: discord.Role, held: discord.Permissions) -> bool:
    return role.mentionable or held.mention_everyone or held.administrator


@dataclass
class NightPoster:
    client: discord.Client
    api: Api
    preferences: SavedSettings[Preferences]

    async def open_thread(self, night: Night, seating: Seating) -> int:
        channel, name = self._channel(night), thread_name(translator(night.setup.language), night, seating)
        if lacking := permissions.missing(channel.permissions_for(channel.guild.me), NEEDED):
            raise Blocked(", ".join(lacking))  # Requests that Discord refuses count towards a ban.
        for thread in channel.threads if seating.is_thread_tried else ():
            is_ours = thread.owner_id == channel.guild.me.id and thread.id > night.message_id
            if is_ours and thread.name == name and thread.last_message_id is None:
                return thread.id
        with _setbacks():
            return await self.api.create_thread(channel.id, name)

    async def find(self, night: Night, call: Call) -> int:
        with _setbacks():
            found = await self.api.own_messages(call.channel_id, near=night.message_id)
        words = call_message(translator(night.setup.language), night, call).content
        for message in found:
            marks = {(tap.table_id, tap.number) for tap in taps_in(message.components)}
            if (night.id, call.number) in marks or (not marks and message.content == words):
                return message.id
        return 0

    async def send(self, night: Night, call: Call) -> int:
        with _setbacks():
            if call.reason is Reason.ROLE:
                await self._check_role(night)
            layout = call_message(translator(night.setup.language), night, call)
            wanted = tuple(user_id for user_id in layout.pings if self.preferences.of(user_id).pings)
            once = f"night/{night.id}/{call.number}"
            return await self.api.send(call.channel_id, layout._replace(pings=wanted), once)

    async def delete(self, call: Call) -> None:
        with _setbacks():
            await self.api.delete(call.channel_id, call.message_id)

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


@contextmanager
def _setbacks() -> Iterator[None]:
    try:
        yield
    except Undelivered as error:
        raise (PutOff if error.failure is Failure.UNSURE else Blocked)(error) from error
