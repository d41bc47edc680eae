"""The reminder of the daily: its page of /setup, and its post, at most once a day."""

import logging
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.clock import MINUTE, Clock
from bot.commands.handlers import NO_CHOICE, AdutCog, on_tap
from bot.commands.options import selected_hour, selected_ids
from bot.delivery import permissions
from bot.delivery.announcer import Announcer, Blocked
from bot.delivery.permissions import managed_server
from bot.delivery.request import Request
from bot.engine.game import Games
from bot.preferences import ServerSettings
from bot.screens.taps import Tap
from bot.services.alarm import Alarm, PutOff
from bot.services.settings import SavedSettings
from bot.store.database import Database
from bot.tables.table import Place
from bot.text.language import translator
from bot.text.refusals import Refusal
from cogs.daily.model.boards import Day, Reminder
from cogs.daily.screens.reminder import reminder_page, reminder_post
from cogs.daily.store import boards, reminders

log = logging.getLogger(__name__)

# Every zone's hours begin on a quarter of UTC's, so one job serves all servers, whatever they change.
_TICK_SECONDS = 15 * MINUTE


@dataclass
class DailyReminderCog(AdutCog):
    client: discord.Client
    games: Games
    database: Database
    clock: Clock
    alarm: Alarm
    announcer: Announcer
    servers: SavedSettings[ServerSettings]

    @commands.Cog.listener("on_ready")
    async def wake(self) -> None:
        self.alarm.set("The daily's reminders", self._post_due)

    @on_tap("daily_reminder")
    async def set_up(self, request: Request, tap: Tap) -> None:
        guild_id, t = managed_server(request.interaction), request.t
        if changes := _changes(request, tap.choice):
            await self.database.write(
                reminders.change, guild_id, changes | {"language": t.language, "set_at": self.clock.now()}
            )
            await self.wake()
        reminder = await self.database.read(reminders.of, guild_id)
        await request.update(
            reminder_page(t, reminder, self.servers.of(guild_id).time_zone, self._lacking(reminder))
        )

    async def _post_due(self) -> float | None:
        """Posts the due reminders one at a time, which leaves the request budget to the games."""
        switched_on, now = await self.database.read(reminders.switched_on), self.clock.now()
        for reminder in switched_on:
            today = Day.at(now, self.servers.of(reminder.guild_id).zone)
            if not self.clock.stopped and reminder.is_due(today, now) and self._lacking(reminder) == []:
                await self._post(reminder, today)
        return now + _TICK_SECONDS - now % _TICK_SECONDS if switched_on else None

    async def _post(self, reminder: Reminder, today: Day) -> None:
        guild_id = reminder.guild_id
        t = translator(self.servers.of(guild_id).language or reminder.language)
        closed = today.last_closed(self.clock.now())
        best = await self.database.read(boards.best, guild_id, closed.number)
        layout = reminder_post(t, self.games, today, closed, best)
        claim = partial(self.database.write, reminders.claim, reminder, today.number)
        try:
            await self.announcer.post(
                _place(reminder), layout, f"daily/{guild_id}/{today.number}", note=claim
            )
        except (Blocked, PutOff) as error:
            # A reminder that is lost does less harm than one that comes twice.
            log.warning("The daily reminder of server %d was lost (%s)", guild_id, error)

    def _lacking(self, reminder: Reminder) -> list[str] | None:
        return permissions.lacking_at(self.client, _place(reminder), permissions.to_post_at(_place(reminder)))


def _place(reminder: Reminder) -> Place:
    return Place(reminder.guild_id, reminder.channel_id or 0)


def _changes(request: Request, control: str) -> dict[str, Any]:
    match control:
        case "":
            return {}
        case "on":
            return {"channel_id": request.place.parent_id or request.channel_id}
        case "off" | "channel":
            return {"channel_id": next(iter(selected_ids(request)), None)}
        case "hour":
            return {"hour": selected_hour(request)}
    raise Refusal(NO_CHOICE)
