"""Getting the weekly post to its channel, and finding one whose sending was never confirmed."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

import discord

from bot.clock import HOUR, Work
from bot.delivery import permissions
from bot.delivery.api import Api
from bot.delivery.budget import Urgency
from bot.delivery.failures import Failure, Undelivered
from bot.engine.game import Games
from bot.preferences import ServerSettings
from bot.screens.layout import Layout, taps_in
from bot.screens.pictures.podium import podium
from bot.services.settings import SavedSettings
from bot.tables.table import Place
from bot.text.language import translator
from bot.workers import Worker
from cogs.league.model.boards import WeekReport
from cogs.weekly.posting import Blocked, PutOff
from cogs.weekly.screens import podium_words, post_mark, weekly_post

# How far this machine's clock may be from Discord's, when looking for a post by its time.
_CLOCK_SLACK_SECONDS = HOUR


@dataclass
class WeeklyPoster:
    client: discord.Client
    api: Api
    games: Games
    servers: SavedSettings[ServerSettings]
    painter: Worker

    def when_free(self, work: Callable[[], Work]) -> None:
        """Behind whatever the tables have to send."""
        self.api.limited_queue.offer(work, Urgency.ORDINARY)

    def is_in(self, guild_id: int) -> bool:
        guild = self.client.get_guild(guild_id)
        if guild and guild.unavailable:
            raise PutOff("the server is unavailable")
        return guild is not None

    def channel_for(self, guild_id: int, report: WeekReport) -> int:
        """Unless one was chosen, the busiest that is still there."""
        if chosen := self.servers.of(guild_id).weekly_channel:
            return chosen
        remaining = (venue for venue in report.venues if self.client.get_channel(venue.channel_id))
        channel_id, thread_id = next(remaining, report.venues[0])
        # A forum holds nothing but threads.
        in_forum = isinstance(self.client.get_channel(channel_id), discord.ForumChannel)
        return thread_id if in_forum and thread_id else channel_id

    def check(self, guild_id: int, channel_id: int, report: WeekReport) -> None:
        """From the cache, since requests that Discord refuses count towards a ban."""
        lacking = self._lacking(guild_id, channel_id, report)
        if lacking != []:
            raise Blocked(", ".join(lacking or ["not among the server's channels"]))

    async def was_sent(self, guild_id: int, channel_id: int, report: WeekReport, at: float) -> bool:
        if self._lacking(guild_id, channel_id, report) is None:
            return False
        # A channel that may not be read would only seem empty.
        self.check(guild_id, channel_id, report)
        earliest, before = (
            discord.utils.time_snowflake(datetime.fromtimestamp(at + side * _CLOCK_SLACK_SECONDS, UTC))
            for side in (-1, 1)
        )
        try:
            while before > earliest and (page := await self.api.history(channel_id, before)):
                own = (message for message in page if self.api.is_own(message))
                if any(post_mark(report.week) in taps_in(message.components) for message in own):
                    return True
                before = page[-1].id
        except Undelivered as error:
            if error.failure is not Failure.CHANNEL_GONE:
                raise _setback(error) from error
        return False

    async def send(self, guild_id: int, channel_id: int, report: WeekReport) -> None:
        layout = await self.draw(guild_id, report)
        try:
            await self.api.send(channel_id, layout, once=f"weekly/{guild_id}/{report.week.number}")
        except Undelivered as error:
            raise _setback(error) from error

    async def draw(self, guild_id: int, report: WeekReport) -> Layout:
        t, podiums = translator(self.servers.of(guild_id).language or report.language), {}
        for played in report.games:
            if png := await self.painter.try_run(podium, *podium_words(t, report.week, played)):
                podiums[played.game.name] = png
        return weekly_post(t, self.games, report, podiums)

    def _lacking(self, guild_id: int, channel_id: int, report: WeekReport) -> list[str] | None:
        """None if the channel is gone."""
        parents = {venue.thread_id: venue.channel_id for venue in report.venues}
        place = Place(guild_id, channel_id, parents.get(channel_id))
        held = permissions.held_at(self.client, place)
        return None if held is None else permissions.missing(held, permissions.needed_at(place))


def _setback(error: Undelivered) -> Exception:
    return PutOff(error) if error.failure is Failure.UNSURE else Blocked(error)
