"""The part of /setup that voids a game."""

from bot.delivery.request import Request
from bot.jobs.upkeep import Upkeep
from bot.store import games, league, voiding
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.ui.taps import Tap, parse_tap
from bot.ui.voiding import confirmation, game_list
from cogs.base import AdutCog, Services, on_tap
from cogs.options import selection
from cogs.setup import managed_server

_NOT_COUNTING = N_("That game does not count here, so nothing changed.")


class Voiding(AdutCog):
    def __init__(self, services: Services, upkeep: Upkeep) -> None:
        super().__init__(services)
        self._database = services.database
        self._upkeep = upkeep

    @on_tap("setup_games")
    async def list_games(self, request: Request, tap: Tap) -> None:
        await self._show_list(request, managed_server(request), tap.decision)

    @on_tap("setup_void_pick")
    async def ask(self, request: Request, tap: Tap) -> None:
        guild_id, picked = managed_server(request), parse_tap(selection(request))
        game = await self._database.read(voiding.find, guild_id, picked.table_id if picked else 0)
        if game is None:
            raise Refusal(_NOT_COUNTING)
        await request.update(confirmation(request.t, game, self.services.servers.of(guild_id).zone))

    @on_tap("setup_void")
    async def void(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request)
        table = await self._database.read(games.load, tap.table_id)
        tallies = games.tallies_of(table) if table else []
        if not await self._database.write(league.void, guild_id, tap.table_id, tallies):
            raise Refusal(_NOT_COUNTING)
        self._upkeep.wake()
        await self._show_list(request, guild_id, 0, request.t("The game is voided."))

    async def _show_list(self, request: Request, guild_id: int, page: int, note: str | None = None) -> None:
        found, has_older = await self._database.read(voiding.voidable, guild_id, page)
        zone = self.services.servers.of(guild_id).zone
        await request.update(game_list(request.t, found, zone, page, has_older, note))
