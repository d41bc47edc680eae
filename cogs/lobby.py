"""The lobby's buttons and menus."""

from bot.computer.advice import Level
from bot.delivery.request import Request
from bot.tables import lobby
from bot.tables.table import Table, TurnClock
from bot.tables.view import view_of
from bot.text.language import LANGUAGES, N_
from bot.text.refusals import Refusal
from bot.ui.house_rules import chosen_changes
from bot.ui.layout import Layout
from bot.ui.menus import A_COMPUTER, more_menu, rules_menu
from bot.ui.taps import Tap
from cogs.base import AdutCog, on_tap
from cogs.options import one_of, selection


class Lobby(AdutCog):
    @on_tap("join")
    async def join(self, request: Request, tap: Tap) -> None:
        await self.open_table(request, tap.table_id)
        table = await self.tables.join(tap.table_id, request.person)
        await self.boards.of(table).table_message.answer(request)

    @on_tap("add_computer", "start")
    async def host(self, request: Request, tap: Tap) -> None:
        await self.open_table(request, tap.table_id)
        change = lobby.start if tap.action == "start" else lobby.add_computer
        table = await self.tables.change(tap.table_id, change, request.user_id)
        await self.boards.of(table).table_message.answer(request)

    @on_tap("rules")
    async def show_rules(self, request: Request, tap: Tap) -> None:
        table = await self.open_table(request, tap.table_id)
        await request.send(rules_menu(request.t, view_of(table, table.seat_of(request.user_id))))

    @on_tap("set_rule")
    async def set_rule(self, request: Request, tap: Tap) -> None:
        table = await self.open_table(request, tap.table_id)
        changes = chosen_changes(table.setup.game, tap.choice, selection(request))
        table = await self.tables.change(table.id, lobby.set_rules, request.user_id, changes)
        await request.update(rules_menu(request.t, view_of(table, table.seat_of(request.user_id))))

    @on_tap("more")
    async def show_more(self, request: Request, tap: Tap) -> None:
        table = await self.open_table(request, tap.table_id)
        await request.send(self._menu(request, table))

    @on_tap("set_clock", "set_level", "set_language", "remove")
    async def set_option(self, request: Request, tap: Tap) -> None:
        await self.open_table(request, tap.table_id)
        change, user_id, value = self.tables.change, request.user_id, selection(request)
        if tap.action == "set_clock":
            table = await change(tap.table_id, lobby.set_clock, user_id, one_of(TurnClock, value))
        elif tap.action == "set_level":
            table = await change(tap.table_id, lobby.set_level, user_id, one_of(Level, value))
        elif tap.action == "set_language" and value in LANGUAGES:
            table = await change(tap.table_id, lobby.set_language, user_id, value)
        elif tap.action == "remove" and (value == A_COMPUTER or value.isdecimal()):
            table = await change(
                tap.table_id, lobby.remove, user_id, None if value == A_COMPUTER else int(value)
            )
        else:
            raise Refusal(N_("That is not one of the choices."))
        await request.update(self._menu(request, table))

    def _menu(self, request: Request, table: Table) -> Layout:
        preferences = self.services.preferences.of(request.user_id)
        return more_menu(request.t, view_of(table, table.seat_of(request.user_id)), preferences)
