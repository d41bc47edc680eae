"""The part of /setup that voids a game."""

from dataclasses import dataclass

from bot.delivery.request import Request
from bot.preferences import ServerSettings
from bot.screens.taps import Tap, parse_tap
from bot.screens.voiding import confirmation, game_list
from bot.services.league import League
from bot.services.settings import SavedSettings
from cogs.base import AdutCog, on_tap
from cogs.setup import managed_server


@dataclass
class VoidingCog(AdutCog):
    league: League
    servers: SavedSettings[ServerSettings]

    @on_tap("setup_games")
    async def list_games(self, request: Request, tap: Tap) -> None:
        await self._show_list(request, managed_server(request), tap.number)

    @on_tap("setup_void_pick")
    async def ask(self, request: Request, tap: Tap) -> None:
        guild_id, picked = managed_server(request), parse_tap(request.selection)
        game = await self.league.find_voidable(guild_id, picked.table_id if picked else 0)
        await request.update(confirmation(request.t, game, self.servers.of(guild_id).zone))

    @on_tap("setup_void")
    async def void(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request)
        await self.league.void(guild_id, tap.table_id)
        await self._show_list(request, guild_id, 0, request.t("The game is voided."))

    async def _show_list(self, request: Request, guild_id: int, page: int, note: str | None = None) -> None:
        found, has_older = await self.league.voidable(guild_id, page)
        zone = self.servers.of(guild_id).zone
        await request.update(game_list(request.t, found, zone, page, has_older, note))
