"""The lobby's buttons and menus."""

from bot.commands.answers import show_page, show_table
from bot.commands.handlers import NO_CHOICE, on_tap
from bot.commands.options import one_of
from bot.delivery.request import Request
from bot.engine.computer import Level
from bot.screens.house_rules import chosen_changes
from bot.screens.menus import rules_menu
from bot.screens.pages import Page, Subject
from bot.screens.pings import IN_PING
from bot.screens.taps import Tap
from bot.tables import lobby
from bot.tables.table import TurnClock
from bot.tables.view import view_of
from bot.text.language import LANGUAGES
from bot.text.refusals import Refusal
from cogs.table.base import TableCog


class LobbyCog(TableCog):
    @on_tap("add_computer", "start")
    async def host(self, request: Request, tap: Tap) -> None:
        await self.finder.open(request, tap.target)
        change = lobby.start if tap.action == "start" else lobby.add_computer
        display = self.displays.of(await self.tables.change(tap.target, change, request.user_id))
        # A ping goes by itself, and so does the lobby of a game in a DM.
        if tap.choice != IN_PING and not (request.in_dm and change is lobby.start):
            await show_table(request, display, request.t("A computer has joined."))

    @on_tap("rules")
    async def show_rules(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target)
        await request.send(rules_menu(request.t, view_of(table, table.seat_of(request.user_id))))

    @on_tap("set_rule")
    async def set_rule(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target)
        changes = chosen_changes(table.setup.game, tap.choice, request.selection)
        table = await self.tables.change(table.id, lobby.set_rules, request.user_id, changes)
        await request.update(rules_menu(request.t, view_of(table, table.seat_of(request.user_id))))

    @on_tap("shorten")
    async def shorten(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target)
        if (preset := table.setup.game.presets.get(tap.choice)) is None:
            raise Refusal(NO_CHOICE)
        table = await self.tables.change(table.id, lobby.set_rules, request.user_id, preset.changes)
        await self.displays.of(table).answer_with_table(request)

    @on_tap("more")
    async def show_more(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target)
        await show_page(request, self.displays.of(table), Page(Subject.MORE))

    @on_tap("set_clock", "set_level", "set_language", "remove")
    async def set_option(self, request: Request, tap: Tap) -> None:
        await self.finder.open(request, tap.target)
        change, user_id, value = self.tables.change, request.user_id, request.selection
        if tap.action == "set_clock":
            table = await change(tap.target, lobby.set_clock, user_id, one_of(TurnClock, value))
        elif tap.action == "set_level":
            table = await change(tap.target, lobby.set_level, user_id, one_of(Level, value))
        elif tap.action == "set_language" and value in LANGUAGES:
            table = await change(tap.target, lobby.set_language, user_id, value)
        elif tap.action == "remove" and (value.startswith(lobby.A_COMPUTER) or value.isdecimal()):
            table = await change(tap.target, lobby.remove, user_id, value)
        else:
            raise Refusal(NO_CHOICE)
        await show_page(request, self.displays.of(table), Page(Subject.MORE))
