"""The part of /setup that hands over the server's results."""

import asyncio
from dataclasses import dataclass

from bot.commands.handlers import AdutCog, on_tap
from bot.delivery.permissions import managed_server
from bot.delivery.request import Request
from bot.delivery.sight import Sights
from bot.engine.game import Games
from bot.preferences import ServerSettings
from bot.screens.taps import Tap
from bot.services.settings import SavedSettings
from bot.text.zones import zone_label
from cogs.league.screens.sheet import DIALECTS, Sheet, sheet_message, usual_dialect
from cogs.league.service import League


@dataclass
class ResultsCog(AdutCog):
    games: Games
    league: League
    servers: SavedSettings[ServerSettings]
    sights: Sights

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
