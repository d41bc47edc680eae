"""Posts each week with something on a board, exactly once."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import discord

from bot.calendar import Month, Week
from bot.clock import Clock
from bot.delivery import permissions
from bot.delivery.announcer import Announcer, Blocked, Search, offering
from bot.engine.game import Games
from bot.hooks import WeekPart, WeekSection
from bot.preferences import ServerSettings
from bot.screens.layout import Layout
from bot.screens.pictures.podium import podium
from bot.services.alarm import Alarm
from bot.services.settings import SavedSettings
from bot.store.database import Database
from bot.store.rankings import Venue
from bot.tables.table import Place, Table
from bot.text.language import N_, Translator, translator
from bot.text.refusals import Refusal
from bot.workers import Worker
from cogs.league.model.periods import within_reach
from cogs.league.service import award_titles
from cogs.league.store import titles
from cogs.weekly import store
from cogs.weekly.model import Progress, WeekReport, latest_due
from cogs.weekly.screens.post import first_game_note, podium_words, post_mark, weekly_post
from cogs.weekly.screens.standing import own_week

log = logging.getLogger(__name__)


@dataclass
class WeeklyPosts:
    _client: discord.Client
    _games: Games
    _database: Database
    _clock: Clock
    _alarm: Alarm
    _announcer: Announcer
    _painter: Worker
    _servers: SavedSettings[ServerSettings]
    _sections: Sequence[WeekSection]

    def table_changed(self, before: Table | None, after: Table) -> None:
        if after.result and after.result.counted and not after.place.is_dm:
            self._clock.spawn(self.plan(after.place.guild_id))

    async def plan(self, guild_id: int) -> None:
        """Call it whenever what is owed, or when, may have changed."""
        if week := await self._next_week(guild_id):
            at = week.post_time(self._servers.of(guild_id).weekly_hour)
            self._alarm.set(
                f"The weekly post of server {guild_id}",
                partial(self._post_if_due, guild_id),
                at,
                in_line=True,
            )

    async def try_again(self, guild_id: int) -> None:
        """Frees a post that found its channel gone or closed."""
        await self._database.write(store.unblock, guild_id)
        await self.plan(guild_id)

    async def blocked_in(self, guild_id: int) -> int | None:
        made = await self._database.read(store.progress, guild_id)
        return made.channel_id if made.is_blocked and self._servers.of(guild_id).weekly_post else None

    async def preview(self, guild_id: int) -> Layout:
        this_week = Week.at(self._clock.now(), self._servers.of(guild_id).zone)
        for week in (this_week, this_week.plus(-1)):
            if found := await self._report(guild_id, week):
                return await self._draw(guild_id, *found)
        raise Refusal(N_("The boards of this week and last are empty, so there is nothing to post yet."))

    async def standing(self, t: Translator, guild_id: int, number: int, user_id: int) -> Layout:
        """Shows where a person stands in the week of that number."""
        zone = self._servers.of(guild_id).zone
        week = Week(within_reach(Week(number), self._clock.now(), zone).number, zone)
        played = await self._database.read(store.own_week, guild_id, week, user_id)
        more = [line for one in self._sections for line in await one.standing(t, guild_id, week, user_id)]
        return own_week(t, self._games, week, played, more)

    async def note_on(self, table: Table) -> str | None:
        """Returns a word about the post, for the final message of a server's first game on the boards."""
        guild_id, settings = table.place.guild_id, self._servers.of(table.place.guild_id)
        is_on = settings.weekly_post and not table.place.is_dm
        if is_on and await self._database.read(store.is_first_game, guild_id, table.id):
            return first_game_note(translator(table.setup.language), settings)
        return None

    async def _next_week(self, guild_id: int) -> Week | None:
        """Returns the latest week that is owed a post, or else the first that will be."""
        made, settings = await self._database.read(store.progress, guild_id), self._servers.of(guild_id)
        first = Week(max(1, made.settled_week + 1 + made.is_blocked), settings.zone)
        due = latest_due(self._clock.now(), settings.zone, settings.weekly_hour)
        weeks = [await self._database.read(store.week_to_post, guild_id, first, due)]
        weeks += [await section.week_to_post(guild_id, first, due) for section in self._sections]
        found = list(filter(None, weeks))
        owed = [week for week in found if week <= due.number]
        return Week(max(owed, default=min(found)), settings.zone) if found else None

    async def _post_if_due(self, guild_id: int) -> None:
        if self._client.get_guild(guild_id) is None:
            return  # The bot was removed. Being added again plans anew.
        week, settings, now = await self._next_week(guild_id), self._servers.of(guild_id), self._clock.now()
        if week and week.post_time(settings.weekly_hour) <= now:
            made = (
                await self._post(guild_id, week, now)
                if settings.weekly_post
                else Progress.settling(week, now)
            )
            await self._database.write(store.save, guild_id, made)
        await self.plan(guild_id)

    async def _post(self, guild_id: int, week: Week, now: float) -> Progress:
        made = (await self._database.read(store.progress, guild_id)).of(week)
        if (found := await self._report(guild_id, week)) is None:
            return made  # Its last game was voided a moment ago.
        report, parts = found
        parents = {venue.thread_id: venue.channel_id for venue in report.venues}
        channel_id = self._channel_for(guild_id, report.venues)
        place = Place(guild_id, channel_id, parents.get(channel_id))

        async def note() -> bool:
            await self._database.write(store.save, guild_id, made._replace(sent_at=self._clock.now()))
            return True

        try:
            if made.channel_id and made.sent_at:
                tried = Place(guild_id, made.channel_id, parents.get(made.channel_id))
                if await self._announcer.find(Search(tried, offering(post_mark(week).__eq__), made.sent_at)):
                    return Progress.settling(week, made.sent_at)
            made = made._replace(channel_id=channel_id, sent_at=None, is_blocked=False)
            self._announcer.require(place, permissions.needed_at(place))
            layout = await self._draw(guild_id, report, parts)
            await self._announcer.post(place, layout, f"weekly/{guild_id}/{week.number}", note=note)
        except Blocked as error:
            log.warning("The weekly post of server %d has no channel to go to (%s)", guild_id, error)
            return made._replace(is_blocked=True)
        return Progress.settling(week, now)

    async def _report(self, guild_id: int, week: Week) -> tuple[WeekReport, list[WeekPart]] | None:
        parts = list(filter(None, [await section.part(guild_id, week) for section in self._sections]))
        report = await self._database.read(store.week_report, guild_id, week)
        if report is None and not parts:
            return None
        report = report or WeekReport(week, 0, parts[0].venues, parts[0].language, [], None)
        await award_titles(self._database, guild_id, Month.at(self._clock.now(), week.zone))
        made = await self._database.read(store.progress, guild_id)
        return report._replace(
            crowns=await self._database.read(titles.crowns_after, guild_id, made.crowned_month)
        ), parts

    async def _draw(self, guild_id: int, report: WeekReport, parts: Sequence[WeekPart]) -> Layout:
        t, png = translator(self._servers.of(guild_id).language or report.language), None
        if game := report.pictured:
            png = await self._painter.try_run(podium, *podium_words(t, report.week, game))
        return weekly_post(t, report, png, [one for part in parts for one in part.winners(t)])

    def _channel_for(self, guild_id: int, venues: Sequence[Venue]) -> int:
        """Returns the chosen channel, or else the busiest that is still there."""
        if chosen := self._servers.of(guild_id).weekly_channel:
            return chosen
        channel_id, thread_id = next(
            (one for one in venues if self._client.get_channel(one.channel_id)), venues[0]
        )
        # A forum holds nothing but threads.
        in_forum = isinstance(self._client.get_channel(channel_id), discord.ForumChannel)
        return thread_id if in_forum and thread_id else channel_id
