"""The part of /setup that voids a game."""

from dataclasses import dataclass

from bot.delivery.handlers import AdutCog, on_tap
from bot.delivery.request import Request
from bot.delivery.sight import Sights
from bot.preferences import ServerSettings
from bot.screens.taps import Tap, parse_tap
from bot.services.settings import SavedSettings
from cogs.league.screens.voiding import confirmation, game_list
from cogs.league.service import League
from cogs.league.void_posting import VoidPoster
from cogs.setup.cog import managed_server


@dataclass
class VoidingCog(AdutCog):
    league: League
    servers: SavedSettings[ServerSettings]
    sights: Sights
    poster: VoidPoster

    @on_tap("setup_games")
    async def list_games(self, request: Request, tap: Tap) -> None:
        await self._show_list(request, managed_server(request), tap.number)

    @on_tap("setup_void_pick")
    async def ask(self, request: Request, tap: Tap) -> None:
        guild_id, picked = managed_server(request), parse_tap(request.selection)
        sight = await self.sights.of(request)
        game = await self.league.find_voidable(guild_id, picked.table_id if picked else 0, sight)
        await request.update(confirmation(request.t, game, self.servers.of(guild_id).zone))

    @on_tap("setup_void")
    async def void(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request)
        game = await self.league.void(guild_id, tap.table_id, await self.sights.of(request))
        if await self.poster.announce(game):
            note = request.t("The game is voided.")
        else:
            note = request.t("The game is voided, but its channel may not show that.")
        await self._show_list(request, guild_id, 0, note)

    async def _show_list(self, request: Request, guild_id: int, page: int, note: str | None = None) -> None:
        sight = await self.sights.of(request)
        found, has_older = await self.league.voidable(guild_id, page, sight)
        zone = self.servers.of(guild_id).zone
        await request.update(game_list(request.t, found, zone, page, has_older, note, sight.is_partial))
