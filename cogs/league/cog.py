"""/leaderboard and /stats."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.calendar import Month, Week
from bot.commands.handlers import ABOUT_RESULTS, DEAD_BUTTON, AdutCog, answered, on_tap
from bot.commands.options import offer_games, one_of
from bot.core import Core
from bot.delivery.request import Request
from bot.engine.game import Game, Games
from bot.hooks import SetupSection, StatsSection
from bot.screens.layout import Component, Layout, button
from bot.screens.pictures.charts import rating_chart
from bot.screens.taps import Tap
from bot.text.language import N_, Translator
from bot.text.refusals import Refusal
from bot.workers import Worker
from cogs.league.model.periods import Period
from cogs.league.results_cog import ResultsCog
from cogs.league.screens.leaderboard import PERIODS, SOLO, Asked, leaderboard, parse_span
from cogs.league.screens.stats import StatsPages, chart_message, stats
from cogs.league.service import League

_PERIOD_CHOICES = [app_commands.Choice(name=label, value=period.value) for period, label in PERIODS.items()]


@dataclass
class LeagueCog(AdutCog):
    games: Games
    league: League
    painter: Worker
    board_buttons: Sequence[Callable[[Translator, Game[Any, Any]], Component]]
    stats_sections: Sequence[Callable[[Request, int], Awaitable[StatsSection | None]]]

    def __post_init__(self) -> None:
        offer_games(self.show_board, self.games)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.league.rebuild_ratings()

    @app_commands.command(
        name="leaderboard", description=N_("Show this server's standings"), extras=ABOUT_RESULTS
    )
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
        written, _, control = rest.partition("/")
        asked = _asked(request.selection or written)
        await request.update(await self._board(request, game, asked, tap.number, control == SOLO))

    @app_commands.command(name="stats", description=N_("Show a player's statistics"), extras=ABOUT_RESULTS)
    @app_commands.describe(member=N_("Whose statistics; yours if left out"))
    @answered
    async def show_stats(self, request: Request, member: discord.User | None = None) -> None:
        person = member or request.interaction.user
        await request.send(await self._stats(request, person.id, person.display_name))

    @on_tap("stats")
    async def turn_stats(self, request: Request, tap: Tap) -> None:
        key, _, name = tap.choice.partition("/")
        await request.update(await self._stats(request, tap.target, name, key))

    @on_tap("stats_chart")
    async def show_chart(self, request: Request, tap: Tap) -> None:
        key, _, name = tap.choice.partition("/")
        careers = await self.league.careers(request.place.guild_id, tap.target, request.user_id)
        career = next((one for one in careers if one.game.name == key and one.ratings), None)
        if career is None:
            raise Refusal(DEAD_BUTTON)
        ratings = {career.game.title: career.ratings}
        png = await self.painter.try_run(rating_chart, request.t.language, ratings)
        if png is None:
            raise Refusal(N_("The picture could not be drawn. Try again in a moment."))
        await request.send(chart_message(request.t, name, career, png))

    async def _stats(self, request: Request, user_id: int, name: str, key: str = "") -> Layout:
        careers = await self.league.careers(request.place.guild_id, user_id, request.user_id)
        sections = [await section(request, user_id) for section in self.stats_sections]
        return stats(
            request.t, self.games, StatsPages(user_id, name, careers, [*filter(None, sections)]), key
        )

    async def _board(
        self, request: Request, game: str | None, asked: Asked, page: int = 0, wants_solo: bool = False
    ) -> Layout:
        guild_id = request.place.guild_id
        board = await self.league.board(guild_id, request.user_id, game, asked, page)
        more = [button_for(request.t, board.game) for button_for in self.board_buttons]
        return leaderboard(
            request.t, self.games, board, asked, self.league.periods(guild_id), more, wants_solo
        )


def _asked(written: str) -> Asked:
    return (parse_span(written) or one_of(Period, written)) if written else None


async def _setup_section(request: Request) -> SetupSection:
    t = request.t
    return SetupSection(
        [button(t("Void a game"), Tap("setup_games")), button(t("Download results"), Tap("setup_results"))]
    )


async def setup(core: Core) -> None:
    league = League(core.database, core.clock, core.servers, core.alarm, core.worker)
    core.hooks.setup_sections.append(_setup_section)
    await core.add(
        LeagueCog(
            core.reception,
            core.games,
            league,
            core.worker,
            core.hooks.board_buttons,
            core.hooks.stats_sections,
        ),
        ResultsCog(
            core.reception,
            core.games,
            league,
            core.servers,
            core.sights,
            core.api,
            core.announcer,
            core.displays,
            core.clock,
            core.alarm,
            core.hooks.on_void,
        ),
    )
