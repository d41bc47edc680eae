"""The weekly post: exactly one for each week in which a game counted."""

import asyncio
import logging
from functools import partial

import discord
import orjson

from bot.clock import HOUR, MINUTE
from bot.delivery import permissions
from bot.delivery.budget import Urgency
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.scene import Wires
from bot.preferences import ServerSettings
from bot.standings.boards import WeekReport
from bot.standings.weeks import Week
from bot.store import leaderboards, weekly
from bot.store.choices import ChoiceStore
from bot.store.database import StoreUnavailable
from bot.store.weekly import Progress
from bot.tables.table import Place, Table
from bot.text.language import translator
from bot.ui.layout import Layout
from bot.ui.pictures.podium import podium
from bot.ui.weekly import podium_words, post_mark, weekly_post
from bot.workers import Worker, WorkerFailed

log = logging.getLogger(__name__)

# One post at a time, with this between them, leaves nine tenths of the request budget to the games.
GAP_SECONDS = 0.25
RETRY_SECONDS = 10 * MINUTE
_LONGEST_RETRY_SECONDS = 6 * HOUR
# How far this machine's clock may be from Discord's, when looking for a post by its time.
_CLOCK_SLACK_SECONDS = HOUR
_DISCORD_EPOCH = discord.utils.DISCORD_EPOCH / 1000


class WeeklyPosts:
    """A server has a timer only while a post is coming. Those that are due wait in one line."""

    def __init__(
        self, wires: Wires, client: discord.Client, servers: ChoiceStore[ServerSettings], painter: Worker
    ) -> None:
        self._wires = wires
        self._database = wires.database
        self._clock = wires.clock
        self._client = client
        self._servers = servers
        self._painter = painter
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._retry_seconds: dict[int, float] = {}
        self._line: dict[int, None] = {}
        self._is_serving = False

    def table_changed(self, before: Table | None, after: Table) -> None:
        if after.result and after.result.counted and after.place.guild_id not in self._retry_seconds:
            self._clock.spawn(self.plan(after.place.guild_id))

    async def plan(self, guild_id: int) -> None:
        """Call whenever what is owed, or when, may have changed. It is safe to call at any time."""
        week = await self._next_week(guild_id)
        if week is not None:
            hour = self._servers.of(guild_id).weekly_hour
            self._wake_in(guild_id, week.post_time(hour) - self._clock.now())

    async def try_again(self, guild_id: int) -> None:
        """For a post that found its channel gone or closed."""
        await self._database.write(weekly.unblock, guild_id)
        await self.plan(guild_id)

    async def draw(self, guild_id: int, report: WeekReport) -> Layout:
        t = translator(self._servers.of(guild_id).language or report.language)
        podiums = {}
        try:
            for game in report.games:
                podiums[game.game] = await self._painter.run(podium, *podium_words(t, report.week, game))
        except WorkerFailed:
            log.warning("A podium was late or lost, so the weekly post goes without it")
        return weekly_post(t, report, podiums)

    async def _next_week(self, guild_id: int) -> Week | None:
        settings = self._servers.of(guild_id)
        return await self._database.read(weekly.next_week, guild_id, settings, self._clock.now())

    def _wake_in(self, guild_id: int, seconds: float) -> None:
        if timer := self._timers.pop(guild_id, None):
            timer.cancel()
        self._timers[guild_id] = self._clock.after(seconds, partial(self._join_line, guild_id))

    def _join_line(self, guild_id: int) -> None:
        del self._timers[guild_id]
        self._line[guild_id] = None
        if not self._is_serving:
            self._is_serving = True
            self._call_next()

    def _call_next(self) -> None:
        # Through the lane, so that it waits behind whatever the tables have to send.
        self._wires.limited.offer(self._serve_next, Urgency.ORDINARY)

    async def _serve_next(self) -> None:
        guild_id = next(iter(self._line))
        del self._line[guild_id]
        try:
            await self._serve(guild_id)
        except (Undelivered, StoreUnavailable) as error:
            log.warning("The weekly post of server %d is put off (%s)", guild_id, error)
            self._put_off(guild_id)
        finally:
            self._is_serving = bool(self._line)
            if self._line:
                self._clock.after(GAP_SECONDS, self._call_next)

    def _put_off(self, guild_id: int) -> None:
        seconds = self._retry_seconds.get(guild_id, RETRY_SECONDS)
        self._retry_seconds[guild_id] = min(2 * seconds, _LONGEST_RETRY_SECONDS)
        self._wake_in(guild_id, seconds)

    async def _serve(self, guild_id: int) -> None:
        guild = self._client.get_guild(guild_id)
        if guild is None:
            return  # The bot was removed. Being added again plans anew.
        if guild.unavailable:
            self._put_off(guild_id)
            return
        week, settings = await self._next_week(guild_id), self._servers.of(guild_id)
        if week and week.post_time(settings.weekly_hour) <= self._clock.now():
            made = await self._post(guild_id, week) if settings.weekly_post else Progress(week.number)
            await self._database.write(weekly.save, guild_id, made)
        self._retry_seconds.pop(guild_id, None)
        await self.plan(guild_id)

    async def _post(self, guild_id: int, week: Week) -> Progress:
        """Raises Undelivered only if it is worth trying again soon."""
        made = (await self._database.read(weekly.progress, guild_id)).of(week)
        report = await self._database.read(leaderboards.week_report, guild_id, week)
        if report is None:
            return made  # Its last game was voided a moment ago.
        try:
            if await self._was_sent(guild_id, report, made):
                return Progress(week.number)
            made = Progress(made.settled_week, self._destination(guild_id, report))
            assert made.channel_id
            self._check_channel(guild_id, made.channel_id, report)
            layout = await self.draw(guild_id, report)
            await self._database.write(weekly.save, guild_id, made._replace(sent_at=self._clock.now()))
            await self._wires.api.send(made.channel_id, layout, once=f"weekly/{guild_id}/{week.number}")
        except Undelivered as error:
            if error.failure is Failure.UNSURE:
                raise
            log.warning("The weekly post of server %d has no channel to go to (%s)", guild_id, error)
            return made._replace(is_blocked=True)
        return Progress(week.number)

    def _destination(self, guild_id: int, report: WeekReport) -> int:
        """A forum holds nothing but threads, so there the busiest thread gets the post."""
        in_forum = isinstance(self._client.get_channel(report.channel_id), discord.ForumChannel)
        busiest = report.thread_id if in_forum and report.thread_id else report.channel_id
        return self._servers.of(guild_id).weekly_channel or busiest

    def _check_channel(self, guild_id: int, channel_id: int, report: WeekReport) -> None:
        """From the cache, since requests that Discord refuses count towards a ban."""
        place = Place(guild_id, channel_id, report.channel_id if channel_id == report.thread_id else None)
        held = permissions.held_at(self._client, place)
        if held is None:
            raise Undelivered(Failure.CHANNEL_GONE, "not among the server's channels")
        if lacking := permissions.missing(held, permissions.needed_at(place)):
            raise Undelivered(Failure.FORBIDDEN, ", ".join(lacking))

    async def _was_sent(self, guild_id: int, report: WeekReport, made: Progress) -> bool:
        """Looks for the post of an attempt whose outcome was never recorded."""
        if made.sent_at is None or made.channel_id is None:
            return False
        mark = orjson.dumps(str(post_mark(report.week)))
        own_id = str(self._client.user and self._client.user.id)
        earliest, before = (_snowflake(made.sent_at + side * _CLOCK_SLACK_SECONDS) for side in (-1, 1))
        try:
            # A channel that may not be read would only seem empty.
            self._check_channel(guild_id, made.channel_id, report)
            while before > earliest and (
                page := await self._wires.api.messages_before(made.channel_id, before)
            ):
                own = [message.get("components") for message in page if message["author"]["id"] == own_id]
                if mark in orjson.dumps(own):
                    return True
                before = int(page[-1]["id"])
        except Undelivered as error:
            if error.failure is not Failure.CHANNEL_GONE:
                raise
        return False


def _snowflake(time: float) -> int:
    return int((time - _DISCORD_EPOCH) * 1000) << 22
