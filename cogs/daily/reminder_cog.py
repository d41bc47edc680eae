"""The daily reminder's page of /setup."""

from dataclasses import dataclass

from discord.ext import commands

from bot.clock import Clock
from bot.delivery.handlers import NO_CHOICE, AdutCog, on_tap
from bot.delivery.request import Request
from bot.preferences import ServerSettings
from bot.screens.taps import Tap
from bot.services.settings import SavedSettings
from bot.text.refusals import Refusal
from cogs.daily.reminder_posting import ReminderPoster
from cogs.daily.reminders import DailyReminders
from cogs.daily.screens.reminder import reminder_page
from cogs.setup.cog import managed_server
from cogs.setup.screens.menu import HOURS


@dataclass
class DailyReminderCog(AdutCog):
    clock: Clock
    reminders: DailyReminders
    servers: SavedSettings[ServerSettings]
    poster: ReminderPoster

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.clock.spawn(self.reminders.post_due())

    @on_tap("daily_reminder")
    async def set_up(self, request: Request, tap: Tap) -> None:
        guild_id, t = managed_server(request), request.t
        if changes := _changes(request, tap.choice):
            reminder = await self.reminders.change(guild_id, language=t.language, **changes)
        else:
            reminder = await self.reminders.of(guild_id)
        zone = self.servers.of(guild_id).time_zone
        await request.update(reminder_page(t, reminder, zone, self.poster.lacking(reminder)))


def _changes(request: Request, control: str) -> dict[str, int | None]:
    place, value = request.place, request.selection
    match control:
        case "":
            return {}
        case "on":
            return {"channel_id": place.parent_id or place.channel_id}
        case "off" | "channel" if not value:
            return {"channel_id": None}
        case "channel" if value.isdecimal():
            return {"channel_id": int(value)}
        case "hour" if value in map(str, HOURS):
            return {"hour": int(value)}
    raise Refusal(NO_CHOICE)
