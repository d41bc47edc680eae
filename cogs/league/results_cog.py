"""The parts of /setup that download the results and void a game."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from discord.ext import commands

from bot.clock import Clock
from bot.commands.handlers import AdutCog, on_tap
from bot.delivery.announcer import Announcer, Blocked, Search, offering, setbacks
from bot.delivery.api import Api
from bot.delivery.displays import Displays
from bot.delivery.permissions import managed_server
from bot.delivery.request import Request
from bot.delivery.sight import Sights
from bot.engine.game import Games
from bot.preferences import ServerSettings
from bot.screens.table import table_message
from bot.screens.taps import Tap, parse_tap
from bot.services.alarm import FIRST_RETRY_SECONDS, Alarm, PutOff
from bot.services.settings import SavedSettings
from bot.store.database import StoreUnavailable
from bot.tables.table import Table
from bot.text.language import translator
from bot.text.zones import zone_label
from cogs.league.screens.sheet import DIALECTS, Sheet, sheet_message, usual_dialect
from cogs.league.screens.voiding import announcement, confirmation, game_list, is_announcement_of
from cogs.league.service import League


@dataclass
class ResultsCog(AdutCog):
    games: Games
    league: League
    servers: SavedSettings[ServerSettings]
    sights: Sights
    api: Api
    announcer: Announcer
    displays: Displays
    clock: Clock
    alarm: Alarm
    on_void: Sequence[Callable[[Table], Awaitable[None]]]

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.clock.spawn(self._catch_up())

    @on_tap("setup_results")
    async def download(self, request: Request, tap: Tap) -> None:
        guild_id, t = managed_server(request.interaction), request.t
        settings = self.servers.of(guild_id)
        dialect = tap.choice if tap.choice in DIALECTS else usual_dialect(t)
        sheet = Sheet(t, self.games, settings.zone, dialect)
        sight, zone = await self.sights.of(request), zone_label(settings.time_zone)
        played = await self.league.read_results(guild_id, sight, sheet.add)
        filename, data = await asyncio.to_thread(sheet.file)
        await request.send(sheet_message(t, filename, data, played, zone, dialect, sight.is_partial))

    @on_tap("setup_games")
    async def list_games(self, request: Request, tap: Tap) -> None:
        await self._show_list(request, managed_server(request.interaction), tap.number)

    @on_tap("setup_void_pick")
    async def ask(self, request: Request, tap: Tap) -> None:
        guild_id, picked = managed_server(request.interaction), parse_tap(request.selection)
        sight = await self.sights.of(request)
        game = await self.league.find_voidable(guild_id, picked.target if picked else 0, sight)
        await request.update(confirmation(request.t, game, self.servers.of(guild_id).zone))

    @on_tap("setup_void")
    async def void(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request.interaction)
        await self.league.void(guild_id, tap.target, await self.sights.of(request))
        note = request.t("The game is voided, but its channel may not show that.")
        try:
            await self._tell_if_owed(tap.target)
            note = request.t("The game is voided.")
        except (PutOff, StoreUnavailable):
            self._tell_later(tap.target)
        except Blocked:
            pass
        await self._show_list(request, guild_id, 0, note)

    async def _catch_up(self) -> None:
        for table_id in await self.league.untold():
            self._tell_later(table_id)

    def _tell_later(self, table_id: int) -> None:
        async def tell() -> None:
            with suppress(Blocked):
                await self._tell_if_owed(table_id)

        self.alarm.set(f"The notice of voided game {table_id}", tell, self.clock.now() + FIRST_RETRY_SECONDS)

    async def _tell_if_owed(self, table_id: int) -> None:
        # The game is read for each try, since a player may have deleted their data meanwhile.
        owed, game = await self.league.owed_notice(table_id), await self.league.ended_game(table_id)
        if owed is None or game is None:
            return
        try:
            await self._tell_its_channel(game, owed.sent_at)
        except Blocked:
            await self.league.settle_notice(table_id)
            raise
        await self.league.settle_notice(table_id)

    async def _tell_its_channel(self, table: Table, sent_at: float | None) -> None:
        """Says so in a new message, unless an earlier try did, and corrects the final standings."""
        if display := self.displays.find(table.id):
            # Otherwise it would draw the old result again.
            display.show(replace(display.channel.table, result=table.result))
        is_final = offering(lambda tap: (tap.action, tap.target) == ("review", table.id))
        message_id = await self.announcer.find(Search(table.place, is_final, near=table.since))
        # The new message goes first, since it reopens an archived thread for the edit.
        told = announcement(translator(table.setup.language), table, message_id)
        await self.announcer.post(
            table.place,
            told,
            f"void {table.id}",
            note=partial(self.league.note_sending, table.id),
            unconfirmed=Search(table.place, partial(is_announcement_of, table), sent_at) if sent_at else None,
        )
        for correct in self.on_void:
            await correct(table)
        if message_id:
            finale = (await self.displays.make_finale(table))._replace(note=None)
            with setbacks():
                await self.api.edit(
                    table.place.channel_id, message_id, table_message(self.displays.faces, table, finale)
                )

    async def _show_list(self, request: Request, guild_id: int, page: int, note: str | None = None) -> None:
        sight = await self.sights.of(request)
        found, has_older = await self.league.voidable(guild_id, page, sight)
        zone = self.servers.of(guild_id).zone
        await request.update(game_list(request.t, found, zone, page, has_older, note, sight.is_partial))
