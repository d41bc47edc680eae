"""Hands, moves and scores."""

from dataclasses import dataclass

from discord import app_commands

from bot.commands.answers import show_page
from bot.commands.handlers import AT_THE_TABLE, DEAD_BUTTON, answered, on_tap
from bot.delivery.request import Request
from bot.delivery.sheets import draw_sheet
from bot.engine.moves import IllegalMove
from bot.engine.notation import NotationError, parse_cards, parse_move
from bot.screens.hand import why_illegal
from bot.screens.pages import Page, Subject
from bot.screens.scores import sheet_picture
from bot.screens.table import ON_TABLE
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.services.tables import Change, TableClosed
from bot.tables import play
from bot.tables.table import ALREADY_CHOSEN, Table
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.workers import Worker
from cogs.table.base import TableCog

_MOVES: dict[str, Change[...]] = {
    "move": play.choose,
    "ahead": play.pick_ahead,
    "revise": play.revise,
    "try": play.try_card,
}


@dataclass
class PlayCog(TableCog):
    painter: Worker

    @app_commands.command(description=N_("Show your hand, just to you"), extras=AT_THE_TABLE)
    @answered
    async def hand(self, request: Request) -> None:
        table = await self.finder.here(request, Tap("hand"))
        _require_player(request, table)
        await self.displays.of(table).answer_with_panel(request)

    @on_tap("hand", "new_hand", "refresh", "blank")
    async def show_hand(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open_or_ended(request, tap.target)
        _require_player(request, table)
        display = self.displays.of(table)
        if (
            tap.choice == ON_TABLE
            and not table.ending
            and display.table_message.is_worth_a_follow_up(request)
        ):
            # Answered this way, one token can edit both the table and the panel.
            await display.answer_with_table(request)
        await display.answer_with_panel(request)

    @on_tap(*_MOVES)
    async def move(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open_or_ended(request, tap.target)
        _require_player(request, table)
        notice = None
        try:
            is_taken_back = tap.action == "ahead" and not tap.choice
            move = None if is_taken_back else parse_move(table.setup.game, tap.choice)
            table = await self.tables.change(table.id, _MOVES[tap.action], request.user_id, tap.number, move)
            if tap.action == "revise":
                # Picks are changes to the bid that stands, and these are now part of it.
                self.displays.of(table).picks.put(request.user_id, tap.number, ())
        except NotationError:
            notice = request.t(DEAD_BUTTON)
        except IllegalMove as illegal:
            notice = why_illegal(Wording.at(table, request.t, self.displays.faces), illegal)
        except TableClosed:
            table = await self.finder.open_or_ended(request, table.id)
        except Refusal as refusal:
            notice = refusal.words(request.t)
        await self.displays.of(table).answer_with_panel(request, notice)

    @on_tap("pick")
    async def pick(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open_or_ended(request, tap.target)
        seat = _require_player(request, table)
        try:
            card, *shown = parse_cards(tap.choice)
        except ValueError:
            raise Refusal(DEAD_BUTTON) from None
        display, notice = self.displays.of(table), request.t(ALREADY_CHOSEN)
        if tap.number == table.running_match().decision(seat):
            display.picks.toggle(request.user_id, tap.number, card, tuple(shown))
            notice = display.notice_for(request.user_id) or ""  # A hint stays while its cards are picked.
        await display.answer_with_panel(request, notice)

    @app_commands.command(description=N_("Show the score sheet"), extras=AT_THE_TABLE)
    @answered
    async def scores(self, request: Request) -> None:
        table = await self.finder.here_or_last(request, Tap("scores_page"))
        table.running_match()
        await show_page(request, self.displays.of(table), Page(Subject.SCORES))

    @on_tap("scores", "scores_page", "shuffle")
    async def show_scores(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open_or_ended(request, tap.target)
        table.running_match()
        page = Page(Subject.SHUFFLE if tap.action == "shuffle" else Subject.SCORES, tap.number)
        await show_page(request, self.displays.of(table), page, in_place=tap.action != "scores")

    @on_tap("whole_sheet")
    async def send_whole_sheet(self, request: Request, tap: Tap) -> None:
        table, t = await self.finder.open_or_ended(request, tap.target), request.t
        match = table.running_match()
        # A client drops taps while one is unanswered, and drawing takes a moment.
        await request.defer()
        await request.send(sheet_picture(t, await draw_sheet(self.painter, t, match, table.seats)))


def _require_player(request: Request, table: Table) -> int:
    seat = table.own_seat(request.user_id)
    table.running_match()
    return seat
