"""/daily: playing it, and sharing the result."""

from dataclasses import dataclass, field

from discord import app_commands

from bot.commands.handlers import DEAD_BUTTON, AdutCog, answered, on_tap
from bot.commands.options import offer_games
from bot.core import Core
from bot.delivery.picks import Picks
from bot.delivery.request import Request
from bot.engine.game import Games
from bot.engine.moves import IllegalMove
from bot.engine.notation import NotationError, parse_cards, parse_move
from bot.hooks import SetupSection
from bot.screens.layout import Layout, button
from bot.screens.taps import Tap
from bot.tables.table import ALREADY_CHOSEN
from bot.text.language import N_
from bot.text.refusals import Refusal, explain
from cogs.coach.cog import CoachCog
from cogs.daily.finder import AttemptFinder, server_of
from cogs.daily.model.attempt import Attempt
from cogs.daily.reminder_cog import DailyReminderCog
from cogs.daily.review_cog import DailyReviewCog
from cogs.daily.screens.boards import board
from cogs.daily.screens.panel import daily_panel, ended_deal, late_notice
from cogs.daily.screens.result import result_screen, share_line
from cogs.daily.screens.taps import board_tap, game_and_choice
from cogs.daily.screens.welcome import welcome
from cogs.daily.service.par import Pars
from cogs.daily.service.playing import Dailies
from cogs.daily.stats_section import DailyStatsSection
from cogs.daily.week_section import DailyWeekSection


@dataclass
class DailyCog(AdutCog):
    games: Games
    finder: AttemptFinder
    dailies: Dailies
    _picks: Picks = field(default_factory=Picks)

    def __post_init__(self) -> None:
        offer_games(self.daily, self.games)

    @app_commands.command(description=N_("Play today's deals, the same for everyone"))
    @app_commands.describe(game=N_("Which game"))
    @answered
    async def daily(self, request: Request, game: str | None = None) -> None:
        await self._open(request, game)

    @on_tap("daily")
    async def play(self, request: Request, tap: Tap) -> None:
        await self._open(request, self.finder.game(tap) if tap.choice else None)

    @on_tap("daily_refresh", "daily_blank")
    async def refresh(self, request: Request, tap: Tap, notice: str | None = None) -> None:
        attempt = await self.finder.attempt(request, tap)
        await request.update(await self._screen(request, attempt, notice))

    @on_tap("daily_move", "daily_try")
    async def move(self, request: Request, tap: Tap) -> None:
        attempt = await self.finder.attempt(request, tap)
        try:
            move = parse_move(attempt.daily.game, game_and_choice(tap)[1])
            attempt = await self.dailies.move(request.user_id, attempt, tap.number, move)
        except NotationError:
            raise Refusal(DEAD_BUTTON) from None
        except IllegalMove as illegal:
            await self.refresh(request, tap, explain(request.t, illegal, attempt.match.rules.shown_pack))
        except Refusal as refusal:
            await self.refresh(request, tap, refusal.words(request.t))
        else:
            self.reception.forgive(request.user_id)
            await request.update(await self._screen(request, attempt, has_just_moved=True))

    @on_tap("daily_pick")
    async def pick(self, request: Request, tap: Tap) -> None:
        try:
            card, *shown = parse_cards(game_and_choice(tap)[1])
        except ValueError:
            raise Refusal(DEAD_BUTTON) from None
        attempt = await self.finder.attempt(request, tap)
        if tap.number == attempt.decision:
            self._picks.toggle(request.message_id, tap.number, card, tuple(shown))
            screen = await self._screen(request, attempt)
        else:
            screen = await self._screen(request, attempt, notice=request.t(ALREADY_CHOSEN))
        await request.update(screen)

    @on_tap("daily_share")
    async def share(self, request: Request, tap: Tap) -> None:
        if (place := server_of(request)) is None:
            raise Refusal(DEAD_BUTTON)
        attempt = await self.finder.finished(request, tap)
        result = await self.dailies.result(request.user_id, place, attempt)
        line = share_line(self.finder.public_words(request), request.person.name, result)
        async with self.dailies.sharing(request.user_id, place, attempt.daily):
            await request.send(line, private=False)

    @on_tap("daily_board", "daily_board_turn")
    async def show_board(self, request: Request, tap: Tap) -> None:
        is_week = game_and_choice(tap)[1].startswith("week")
        shown = await self.dailies.board(
            request.user_id, request.place, self.finder.game(tap), is_week, tap.number
        )
        screen = board(request.t, self.games, shown)
        await (request.send(screen) if tap.action == "daily_board" else request.update(screen))

    async def _open(self, request: Request, game: str | None) -> None:
        attempt = await self.dailies.open(request.person, server_of(request), game)
        if attempt is None:
            await request.send(welcome(request.t, self.games), private=not request.in_dm)
            return
        today = await self.dailies.today(request.user_id, server_of(request))
        notice = late_notice(request.t, today) if attempt.daily.day < today.number else None
        # In a DM it is private as it is, and an ordinary message outlasts the app's restart.
        await request.send(await self._screen(request, attempt, notice=notice), private=not request.in_dm)

    async def _screen(
        self, request: Request, attempt: Attempt, notice: str | None = None, *, has_just_moved: bool = False
    ) -> Layout:
        words = self.finder.words(request, attempt)
        if not attempt.finished:
            picked = self._picks.of(request.message_id, attempt.decision)
            return daily_panel(words, attempt, picked, notice)
        result = await self.dailies.result(request.user_id, server_of(request), attempt)
        last_deal = ended_deal(words, attempt, len(attempt.log) - 1) if has_just_moved else []
        return result_screen(request.t, result, last_deal)


async def _setup_section(request: Request) -> SetupSection:
    return SetupSection([button(request.t("Daily reminder"), Tap("daily_reminder"))])


async def setup(core: Core) -> None:
    database, clock, hooks, reviews = core.database, core.clock, core.hooks, core.client.get_cog("CoachCog")
    assert isinstance(reviews, CoachCog)
    dailies = Dailies(
        database,
        clock,
        core.games,
        core.servers,
        core.zones,
        Pars(database, clock, core.worker),
        hooks.on_result,
    )
    finder = AttemptFinder(core.games, dailies, core.servers, core.faces)
    hooks.setup_sections.append(_setup_section)
    hooks.stats_sections.append(DailyStatsSection(dailies))
    hooks.week_sections.append(DailyWeekSection(database))
    hooks.board_buttons.append(lambda t, game: button(t("Daily"), board_tap(game.name)))
    await core.add(
        DailyCog(core.reception, core.games, finder, dailies),
        DailyReviewCog(core.reception, finder, reviews, core.worker),
        DailyReminderCog(
            core.reception, core.client, core.games, database, clock, core.alarm, core.announcer, core.servers
        ),
    )
