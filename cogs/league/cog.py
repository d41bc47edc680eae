"""/leaderboard and /stats."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.calendar import Week
from bot.delivery.handlers import DEAD_BUTTON, AdutCog, answered, on_tap
from bot.delivery.options import offer_games, one_of
from bot.delivery.request import Request
from bot.engine.game import Games
from bot.screens.layout import Layout
from bot.screens.pictures.charts import rating_chart
from bot.screens.taps import Tap
from bot.standings.months import Month
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.workers import Worker
from cogs.league.model.periods import Period
from cogs.league.screens.leaderboard import PERIODS, Asked, leaderboard, parse_span
from cogs.league.screens.stats import stats
from cogs.league.service import League
from cogs.learning.screens.guide import DESCRIPTIONS

_PERIOD_CHOICES = [app_commands.Choice(name=label, value=period.value) for period, label in PERIODS.items()]


@dataclass
class LeagueCog(AdutCog):
    games: Games
    league: League
    painter: Worker

    def __post_init__(self) -> None:
        offer_games(self.show_board, self.games)

    @app_commands.command(name="leaderboard", description=DESCRIPTIONS["leaderboard"])
    @app_commands.guild_only()
    @app_commands.describe(game=N_("Which game"), period=N_("A week, a month or all time"))
    @app_commands.choices(period=_PERIOD_CHOICES)
    @answered
    async def show_board(self, request: Request, game: str | None = None, period: str | None = None) -> None:
        await request.send(await self._board(request, game, _asked(period or "")))

    @on_tap("weekly_board", "monthly_board")
    async def open_board(self, request: Request, tap: Tap) -> None:
        span = Week(tap.number) if tap.action == "weekly_board" else Month(tap.number)
        await request.send(await self._board(request, None, span))

    @on_tap("board")
    async def turn_board(self, request: Request, tap: Tap) -> None:
        game, _, rest = tap.choice.partition("/")
        if game not in self.games:
            raise Refusal(DEAD_BUTTON)
        await request.update(await self._board(request, game, _asked(rest.partition("/")[0]), tap.number))

    @app_commands.command(name="stats", description=DESCRIPTIONS["stats"])
    @app_commands.describe(member=N_("Whose statistics; yours if left out"))
    @answered
    async def show_stats(self, request: Request, member: discord.User | None = None) -> None:
        person = member or request.interaction.user
        played = await self.league.careers(request.place.guild_id, person.id, request.user_id)
        ratings = {career.game.title: career.ratings for career in played if career.ratings}
        chart = await self.painter.try_run(rating_chart, request.t.language, ratings) if ratings else None
        await request.send(stats(request.t, self.games, person.display_name, played, chart))

    async def _board(self, request: Request, game: str | None, asked: Asked, page: int = 0) -> Layout:
        guild_id = request.place.guild_id
        board = await self.league.board(guild_id, request.user_id, game, asked, page)
        return leaderboard(request.t, self.games, board, asked, self.league.periods(guild_id))


def _asked(written: str) -> Asked:
    return (parse_span(written) or one_of(Period, written)) if written else None
