"""Getting the reminder of the daily to its channel."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.delivery import permissions
from bot.delivery.api import Api
from bot.delivery.failures import Undelivered
from bot.engine.game import Games
from bot.tables.table import Place
from bot.text.language import translator
from cogs.daily.model.boards import Best, Day, Reminder
from cogs.daily.screens.reminder import reminder_post

log = logging.getLogger(__name__)

_NEEDED = discord.Permissions(view_channel=True, send_messages=True)


@dataclass
class ReminderPoster:
    client: discord.Client
    api: Api
    games: Games

    def lacking(self, reminder: Reminder) -> list[str] | None:
        """None if the channel is gone. From the cache, since refused requests count towards a ban."""
        held = permissions.held_at(self.client, Place(reminder.guild_id, reminder.channel_id or 0))
        return None if held is None else permissions.missing(held, _NEEDED)

    async def send(self, reminder: Reminder, today: Day, yesterday: Sequence[Best]) -> None:
        post = reminder_post(translator(reminder.language), self.games, today, yesterday)
        try:
            await self.api.send(reminder.channel_id or 0, post, f"daily/{reminder.guild_id}/{today.number}")
        except Undelivered as error:
            log.warning("The daily reminder of server %d was lost (%s)", reminder.guild_id, error)
