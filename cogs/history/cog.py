"""/history."""

import asyncio
from dataclasses import dataclass, field

import discord
from discord import app_commands

from bot.commands.finder import TableFinder
from bot.commands.handlers import ABOUT_RESULTS, DEAD_BUTTON, AdutCog, answered, on_tap
from bot.core import Core
from bot.delivery.request import Request
from bot.delivery.sheets import draw_sheet
from bot.delivery.sight import Sights
from bot.engine.game import Games
from bot.screens.deal_sheet import deal_sheet
from bot.screens.faces import Faces
from bot.screens.layout import Layout
from bot.screens.pictures.deal import deal_picture
from bot.screens.scores import sheet_picture
from bot.screens.taps import Tap
from bot.screens.wording import Wording, seat_names
from bot.store.database import Database
from bot.tables.table import Table
from bot.text.language import N_
from bot.text.names import escaped_name
from bot.text.refusals import NothingHere, Refusal
from bot.workers import Worker
from cogs.history import store
from cogs.history.model import Bookmark
from cogs.history.screens import (
    deal_page,
    game_list,
    parse_bookmark,
    part_to_draw,
    real_game_page,
    record_file,
)


@dataclass
class HistoryCog(AdutCog):
    games: Games
    finder: TableFinder
    database: Database
    faces: Faces
    painter: Worker
    sights: Sights
    _drawing_for: set[int] = field(default_factory=set)

    @app_commands.command(name="history", description=N_("Look back at your games"), extras=ABOUT_RESULTS)
    @app_commands.describe(member=N_("Whose games to list, if not your own"))
    @answered
    async def list_games(self, request: Request, member: discord.User | None = None) -> None:
        bookmark = Bookmark(member.id if member else request.user_id)
        sight = await self.sights.of(request, bookmark.user_id)
        page = await self.database.read(store.page, request.place.guild_id, bookmark, sight)
        if page:
            await request.send(game_list(request.t, page))
        elif member and member.id != request.user_id:
            name = escaped_name(member.display_name)
            if sight.is_partial:
                raise Refusal(N_("{name} has no finished games in channels that you can see."), name=name)
            raise Refusal(N_("{name} has no finished games here."), name=name)
        else:
            raise NothingHere(N_("You have no finished games here. Start one with {commands}."), self.games)

    @on_tap("history")
    async def turn_page(self, request: Request, tap: Tap) -> None:
        bookmark = parse_bookmark(tap.choice)
        if bookmark is None:
            raise Refusal(DEAD_BUTTON)
        sight = await self.sights.of(request, bookmark.user_id)
        page = await self.database.read(store.page, request.place.guild_id, bookmark, sight)
        if page is None:
            raise Refusal(N_("Those games are no longer in the history."))
        await request.update(game_list(request.t, page))

    @on_tap("deal", "deal_tricks", "deal_jump", "deal_show", "real_sheet")
    async def show_deal(self, request: Request, tap: Tap) -> None:
        """The last two open a message of their own, and the others redraw the one that was tapped."""
        if request.user_id in self._drawing_for:
            return  # Impatient taps must not fill the worker's queue.
        self._drawing_for.add(request.user_id)
        try:
            table = await self.finder.ended(request, tap.target, even_with_real_cards=True)
            page = await self._drawn(request, tap, table)
        finally:
            self._drawing_for.discard(request.user_id)
        await (request.send(page) if tap.action in ("deal_show", "real_sheet") else request.update(page))

    async def _drawn(self, request: Request, tap: Tap, table: Table) -> Layout:
        t, match, back = request.t, table.running_match(), parse_bookmark(tap.choice)
        words = Wording.at(table, t, self.faces)
        if tap.action == "real_sheet":
            return sheet_picture(t, await draw_sheet(self.painter, t, match, table.seats))
        if table.has_real_cards:
            return real_game_page(words, table, back)
        deal = _deal_asked_for(request, tap, table)
        names, sheet = seat_names(t, table.seats), deal_sheet(t, match, deal)
        wants_tricks = tap.action == "deal_tricks"
        png = await self.painter.try_run(deal_picture, t.language, names, part_to_draw(sheet, wants_tricks))
        return deal_page(words, table, sheet, png, request.user_id, back, wants_tricks)

    @on_tap("record")
    async def download(self, request: Request, tap: Tap) -> None:
        table = await self.finder.ended(request, tap.target)
        await request.send(await asyncio.to_thread(record_file, request.t, table))


def _deal_asked_for(request: Request, tap: Tap, table: Table) -> int:
    asked = request.selection if tap.action == "deal_jump" else str(tap.number)
    if asked not in map(str, range(1, table.running_match().deal_number + 1)):
        raise Refusal(DEAD_BUTTON)
    return int(asked)


async def setup(core: Core) -> None:
    await core.add(
        HistoryCog(
            core.reception, core.games, core.finder, core.database, core.faces, core.worker, core.sights
        )
    )
