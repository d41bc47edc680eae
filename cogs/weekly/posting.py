"""When the weekly post is due: exactly once for each week with something on a board."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from bot.calendar import Week
from bot.clock import HOUR, MINUTE, Clock, Work
from bot.preferences import ServerSettings
from bot.services.settings import SavedSettings
from bot.services.titles import award_titles
from bot.standings.months import Month
from bot.store.database import Database, StoreUnavailable
from bot.tables.table import Table
from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.league.model.boards import WeekReport
from cogs.league.store import leaderboards, titles
from cogs.weekly import store as weekly
from cogs.weekly.store import Progress

log = logging.getLogger(__name__)

# One post at a time, with this between them, leaves nine tenths of the request budget to the games.
GAP_SECONDS = 0.25
RETRY_SECONDS = 10 * MINUTE
_LONGEST_RETRY_SECONDS = 6 * HOUR


class PutOff(Exception):
    """The post may or may not have gone out. It is worth trying again soon."""


class Blocked(Exception):
    """The channel is gone, or closed to the bot."""


class Poster(Protocol):
    """Gets the post to Discord. Its methods raise PutOff and Blocked."""

    def when_free(self, work: Callable[[], Work]) -> None: ...
    def is_in(self, guild_id: int) -> bool: ...
    def channel_for(self, guild_id: int, report: WeekReport) -> int: ...
    def check(self, guild_id: int, channel_id: int, report: WeekReport) -> None: ...
    async def was_sent(self, guild_id: int, channel_id: int, report: WeekReport, at: float) -> bool: ...
    async def send(self, guild_id: int, channel_id: int, report: WeekReport) -> None: ...


@dataclass
class WeeklyPosts:
    """A server has a timer only while a post is coming. Those that are due wait in one line."""

    _database: Database
    _clock: Clock
    _servers: SavedSettings[ServerSettings]
    _poster: Poster
    _timers: dict[int, asyncio.TimerHandle] = field(default_factory=dict)
    _retry_seconds: dict[int, float] = field(default_factory=dict)
    _line: dict[int, None] = field(default_factory=dict)
    _is_serving: bool = False

    def table_changed(self, before: Table | None, after: Table) -> None:
        guild_id = after.place.guild_id
        if (
            after.result
            and after.result.counted
            and _is_server(guild_id)
            and guild_id not in self._retry_seconds
        ):
            self._clock.spawn(self.plan(guild_id))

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

    async def blocked_in(self, guild_id: int) -> int | None:
        made = await self._database.read(weekly.progress, guild_id)
        return made.channel_id if made.is_blocked and self._servers.of(guild_id).weekly_post else None

    async def preview(self, guild_id: int) -> WeekReport:
        this_week = Week.at(self._clock.now(), self._servers.of(guild_id).zone)
        for week in (this_week, this_week.plus(-1)):
            if report := await self._report(guild_id, week):
                return report
        raise Refusal(N_("The boards of this week and last are empty, so there is nothing to post yet."))

    async def begins_with(self, table: Table) -> bool:
        """Whether this is the first game on the boards of a server that will get the post."""
        guild_id = table.place.guild_id
        is_on = _is_server(guild_id) and self._servers.of(guild_id).weekly_post
        return is_on and await self._database.read(weekly.is_first_game, guild_id, table.id)

    async def _next_week(self, guild_id: int) -> Week | None:
        settings = self._servers.of(guild_id)
        return await self._database.read(weekly.next_week, guild_id, settings, self._clock.now())

    async def _report(self, guild_id: int, week: Week) -> WeekReport | None:
        report = await self._database.read(leaderboards.week_report, guild_id, week)
        if report is None:
            return None
        await award_titles(self._database, guild_id, Month.at(self._clock.now(), week.zone))
        made = await self._database.read(weekly.progress, guild_id)
        return report._replace(
            crowns=await self._database.read(titles.crowns_after, guild_id, made.crowned_month)
        )

    def _wake_in(self, guild_id: int, seconds: float) -> None:
        if timer := self._timers.pop(guild_id, None):
            timer.cancel()
        self._timers[guild_id] = self._clock.after(seconds, partial(self._join_line, guild_id))

    def _join_line(self, guild_id: int) -> None:
        del self._timers[guild_id]
        self._line[guild_id] = None
        if not self._is_serving:
            self._is_serving = True
            self._poster.when_free(self._serve_next)

    async def _serve_next(self) -> None:
        guild_id = next(iter(self._line))
        del self._line[guild_id]
        try:
            await self._serve(guild_id)
        except (PutOff, StoreUnavailable) as error:
            log.warning("The weekly post of server %d is put off (%s)", guild_id, error)
            self._put_off(guild_id)
        finally:
            self._is_serving = bool(self._line)
            if self._line:
                self._clock.after(GAP_SECONDS, partial(self._poster.when_free, self._serve_next))

    def _put_off(self, guild_id: int) -> None:
        seconds = self._retry_seconds.get(guild_id, RETRY_SECONDS)
        self._retry_seconds[guild_id] = min(2 * seconds, _LONGEST_RETRY_SECONDS)
        self._wake_in(guild_id, seconds)

    async def _serve(self, guild_id: int) -> None:
        if not self._poster.is_in(guild_id):
            return  # The bot was removed. Being added again plans anew.
        week, settings = await self._next_week(guild_id), self._servers.of(guild_id)
        now = self._clock.now()
        if week and week.post_time(settings.weekly_hour) <= now:
            made = (
                await self._post(guild_id, week, now)
                if settings.weekly_post
                else Progress.settling(week, now)
            )
            await self._database.write(weekly.save, guild_id, made)
        self._retry_seconds.pop(guild_id, None)
        await self.plan(guild_id)

    async def _post(self, guild_id: int, week: Week, now: float) -> Progress:
        made, poster = (await self._database.read(weekly.progress, guild_id)).of(week), self._poster
        report = await self._report(guild_id, week)
        if report is None:
            return made  # Its last game was voided a moment ago.
        tried_in, tried_at = made.channel_id, made.sent_at
        try:
            if tried_in and tried_at and await poster.was_sent(guild_id, tried_in, report, tried_at):
                return Progress.settling(week, tried_at)
            channel_id = poster.channel_for(guild_id, report)
            made = made._replace(channel_id=channel_id, sent_at=None, is_blocked=False)
            poster.check(guild_id, channel_id, report)
            await self._database.write(weekly.save, guild_id, made._replace(sent_at=self._clock.now()))
            await poster.send(guild_id, channel_id, report)
        except Blocked as error:
            log.warning("The weekly post of server %d has no channel to go to (%s)", guild_id, error)
            return made._replace(is_blocked=True)
        return Progress.settling(week, now)


def _is_server(guild_id: int) -> bool:
    """Games in a DM are kept under an id below zero."""
    return guild_id > 0
