"""/history."""

import logging

import discord
from discord import app_commands

from bot.delivery.request import Request
from bot.store import games, history
from bot.store.history import Bookmark
from bot.tables.table import Table
from bot.text.language import N_
from bot.text.names import escaped_name
from bot.text.refusals import Refusal
from bot.ui.guide import DESCRIPTIONS
from bot.ui.history import deal_page, game_list, parse_bookmark, record_file
from bot.ui.pen import Pen, seat_names
from bot.ui.pictures.deal import deal_picture, deal_sheet
from bot.ui.taps import Tap
from bot.workers import WorkerFailed
from cogs.base import AdutCog, Services, answered, on_tap

log = logging.getLogger(__name__)

_UNREADABLE = N_("That button no longer works.")


class History(AdutCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._drawing_for: set[int] = set()

    @app_commands.command(description=DESCRIPTIONS["history"])
    @app_commands.guild_only()
    @app_commands.describe(member=N_("Whose games to list, if not your own"))
    @answered
    async def history(self, request: Request, member: discord.User | None = None) -> None:
        bookmark = Bookmark(member.id if member else request.user_id)
        page = await self.services.database.read(history.page, request.place.guild_id, bookmark)
        if page:
            await request.send(game_list(request.t, page))
        elif member and member.id != request.user_id:
            name = escaped_name(member.display_name)
            raise Refusal(N_("{name} has no finished games in this server."), name=name)
        else:
            raise Refusal(N_("You have no finished games in this server. Start one with /raub or /rikiki."))

    @on_tap("history")
    async def turn_page(self, request: Request, tap: Tap) -> None:
        bookmark = parse_bookmark(tap.choice)
        if bookmark is None:
            raise Refusal(_UNREADABLE)
        page = await self.services.database.read(history.page, request.place.guild_id, bookmark)
        if page is None:
            raise Refusal(N_("Those games are no longer in this server's history."))
        await request.update(game_list(request.t, page))

    @on_tap("deal", "deal_jump", "deal_show")
    async def show_deal(self, request: Request, tap: Tap) -> None:
        """`deal_show` opens a message of its own, and the others redraw the one that was tapped."""
        if request.user_id in self._drawing_for:
            return  # One picture at a time, so that impatient taps cannot fill the worker's queue.
        self._drawing_for.add(request.user_id)
        try:
            table = await past_table(self.services, request, tap.table_id)
            deal = _deal_asked_for(request, tap, table)
            png = await self._draw(request, table, deal)
        finally:
            self._drawing_for.discard(request.user_id)
        pen = Pen(request.t, self.services.faces, table.setup.rules.pack, table.seats)
        page = deal_page(pen, table, deal, png, request.user_id, parse_bookmark(tap.choice))
        await (request.send(page) if tap.action == "deal_show" else request.update(page))

    @on_tap("record")
    async def download(self, request: Request, tap: Tap) -> None:
        await request.send(record_file(request.t, await past_table(self.services, request, tap.table_id)))

    async def _draw(self, request: Request, table: Table, deal: int) -> bytes | None:
        names, sheet = seat_names(request.t, table.seats), deal_sheet(table.running_match(), deal)
        try:
            return await self.services.workers.background.run(deal_picture, request.t.language, names, sheet)
        except WorkerFailed:
            log.warning("The picture of a deal at table %x was late or lost", table.id)
            return None


async def past_table(services: Services, request: Request, table_id: int) -> Table:
    """A game that has ended, for its own server, or in a DM for one of its players."""
    table = await services.database.read(games.load, table_id)
    if table and table.place.guild_id == request.interaction.guild_id:
        return table
    if table and request.in_dm and table.seat_of(request.user_id) is not None:
        return table
    raise Refusal(N_("There is no such finished game here."))


def _deal_asked_for(request: Request, tap: Tap, table: Table) -> int:
    asked = "".join(request.selected) if tap.action == "deal_jump" else str(tap.decision)
    if asked not in map(str, range(1, table.running_match().deal_number + 1)):
        raise Refusal(_UNREADABLE)
    return int(asked)
