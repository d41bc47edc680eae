"""Hands, moves and scores."""

from discord import app_commands

from bot.delivery.request import Request
from bot.games.moves import IllegalMove
from bot.games.notation import NotationError, parse_cards, parse_move
from bot.tables import play
from bot.tables.service import TableClosed
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.text.language import N_
from bot.text.refusals import Refusal, explain
from bot.ui.guide import DESCRIPTIONS
from bot.ui.layout import Layout
from bot.ui.scores import score_sheet
from bot.ui.table import ON_TABLE
from bot.ui.taps import Tap
from cogs.base import AdutCog, answered, on_tap

_UNREADABLE = N_("That button no longer works.")


class Play(AdutCog):
    @app_commands.command(description=DESCRIPTIONS["hand"])
    @app_commands.guild_only()
    @answered
    async def hand(self, request: Request) -> None:
        table = await self.table_here(request)
        _require_player(request, table)
        await self.boards.of(table).answer_with_panel(request)

    @on_tap("hand", "refresh", "blank")
    async def show_hand(self, request: Request, tap: Tap) -> None:
        table = await self.any_table(request, tap.table_id)
        _require_player(request, table)
        board = self.boards.of(table)
        if tap.choice == ON_TABLE and not table.ending:
            # Answered this way, one token can edit both the table and the panel.
            await board.table_message.answer(request)
        await board.answer_with_panel(request)

    @on_tap("move")
    async def move(self, request: Request, tap: Tap) -> None:
        table = await self.any_table(request, tap.table_id)
        _require_player(request, table)
        notice = None
        try:
            table = await self.tables.change(
                table.id, play.choose, request.user_id, tap.decision, parse_move(tap.choice)
            )
        except NotationError:
            notice = request.t(_UNREADABLE)
        except IllegalMove as illegal:
            notice = explain(request.t, illegal, table.setup.rules.pack)
        except TableClosed:
            table = await self.ended_table(request, table.id)
        except Refusal as refusal:
            notice = refusal.words(request.t)
        await self.boards.of(table).answer_with_panel(request, notice)

    @on_tap("pick")
    async def pick(self, request: Request, tap: Tap) -> None:
        table = await self.any_table(request, tap.table_id)
        seat = _require_player(request, table)
        try:
            card, *shown = parse_cards(tap.choice)
        except ValueError:
            raise Refusal(_UNREADABLE) from None
        board, notice = self.boards.of(table), None
        viewer = board.viewer(request.user_id)
        if viewer and tap.decision == table.running_match().decision(seat):
            viewer.toggle(tap.decision, card, tuple(shown))
        else:
            notice = request.t("That choice has already been made, so nothing changed.")
        await board.answer_with_panel(request, notice)

    @app_commands.command(description=DESCRIPTIONS["scores"])
    @app_commands.guild_only()
    @answered
    async def scores(self, request: Request) -> None:
        await request.send(_sheet(request, await self.table_here(request), page=0))

    @on_tap("scores", "scores_page")
    async def show_scores(self, request: Request, tap: Tap) -> None:
        sheet = _sheet(request, await self.any_table(request, tap.table_id), page=tap.decision)
        await (request.send(sheet) if tap.action == "scores" else request.update(sheet))


def _require_player(request: Request, table: Table) -> int:
    seat = table.own_seat(request.user_id)
    table.running_match()
    return seat


def _sheet(request: Request, table: Table, page: int) -> Layout:
    public = table.running_match().view(None)
    return score_sheet(request.t, view_of(table, table.seat_of(request.user_id)), public, page)
