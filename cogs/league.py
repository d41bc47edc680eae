"""/leaderboard and /stats."""

import logging
from collections.abc import Sequence

import discord
from discord import app_commands

from bot.delivery.request import Request
from bot.games.registry import GAMES
from bot.standings.boards import Career, Period
from bot.standings.weeks import Week
from bot.store import careers, leaderboards
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.ui.guide import DESCRIPTIONS
from bot.ui.layout import Layout
from bot.ui.leaderboard import PERIODS, leaderboard
from bot.ui.pictures.charts import rating_chart
from bot.ui.stats import stats
from bot.ui.taps import Tap
from bot.workers import WorkerFailed
from cogs.base import AdutCog, answered, on_tap
from cogs.options import GAME_CHOICES, one_of

log = logging.getLogger(__name__)

_PERIOD_CHOICES = [app_commands.Choice(name=label, value=period.value) for period, label in PERIODS.items()]


class League(AdutCog):
    @app_commands.command(name="leaderboard", description=DESCRIPTIONS["leaderboard"])
    @app_commands.guild_only()
    @app_commands.describe(game=N_("Which game"), period=N_("This week, last week or all time"))
    @app_commands.choices(game=GAME_CHOICES, period=_PERIOD_CHOICES)
    @answered
    async def show_board(self, request: Request, game: str | None = None, period: str | None = None) -> None:
        await request.send(await self._board(request, game, period))

    @on_tap("weekly_board")
    async def open_board(self, request: Request, tap: Tap) -> None:
        is_last_weeks = tap.decision == self._this_week(request).number - 1
        await request.send(await self._board(request, None, Period.LAST_WEEK if is_last_weeks else None))

    @on_tap("board")
    async def turn_board(self, request: Request, tap: Tap) -> None:
        game, _, rest = tap.choice.partition("/")
        if game not in GAMES:
            raise Refusal(N_("That button no longer works."))
        await request.update(await self._board(request, game, rest.partition("/")[0], tap.decision))

    @app_commands.command(name="stats", description=DESCRIPTIONS["stats"])
    @app_commands.guild_only()
    @app_commands.describe(member=N_("Whose statistics; yours if left out"))
    @answered
    async def show_stats(self, request: Request, member: discord.User | None = None) -> None:
        person = member or request.interaction.user
        played = await self.services.database.read(
            careers.careers, request.place.guild_id, person.id, request.user_id
        )
        await request.send(stats(request.t, person.display_name, played, await self._chart(request, played)))

    def _this_week(self, request: Request) -> Week:
        return Week.at(self.services.clock.now(), self.services.servers.of(request.place.guild_id).zone)

    async def _board(self, request: Request, game: str | None, period: str | None, page: int = 0) -> Layout:
        asked = one_of(Period, period) if period else None
        board = await self.services.database.read(
            leaderboards.leaderboard,
            request.place.guild_id,
            request.user_id,
            self._this_week(request),
            game,
            asked,
            page,
        )
        return leaderboard(request.t, board, asked)

    async def _chart(self, request: Request, played: Sequence[Career]) -> bytes | None:
        ratings = {GAMES[career.game].title: career.ratings for career in played if career.ratings}
        if not ratings:
            return None
        try:
            return await self.services.workers.background.run(rating_chart, request.t.language, ratings)
        except WorkerFailed:
            log.warning("A rating chart was late or lost")
            return None
