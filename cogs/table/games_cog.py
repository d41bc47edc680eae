"""/games."""

from dataclasses import dataclass

from discord import app_commands

from bot.commands.handlers import answered, on_tap
from bot.delivery.request import Request
from bot.hooks import Hooks, Opening
from bot.screens.layout import Layout
from bot.screens.taps import Tap
from bot.text.language import N_
from cogs.table.base import TableCog
from cogs.table.screens.my_games import TURN_PAGE, my_games, open_lobby


@dataclass
class GamesCog(TableCog):
    hooks: Hooks

    @app_commands.command(name="games", description=N_("Find a game to join, and list your own"))
    @answered
    async def list_games(self, request: Request) -> None:
        await request.send(await self._list(request))

    @on_tap("games")
    async def tap_games(self, request: Request, tap: Tap) -> None:
        await request.send(await self._list(request))

    @on_tap(TURN_PAGE.action)
    async def turn_page(self, request: Request, tap: Tap) -> None:
        await request.update(await self._list(request, tap.number))

    async def _list(self, request: Request, page: int = 0) -> Layout:
        openings, settings = await self._openings(request), await self.hooks.settings_of(request, TURN_PAGE)
        own = [(table, self.displays.of(table).url) for table in self.tables.of_person(request.user_id)]
        return my_games(request.t, self.tables.games, request.user_id, own, openings, settings, page)

    async def _openings(self, request: Request) -> list[Opening]:
        found = [
            open_lobby(request.t, table, self.displays.of(table).url)
            for table in self.tables.all()
            if table.place.guild_id == request.guild_id
            and table.match is None
            and table.has_room
            and table.seat_of(request.user_id) is None
        ]
        found += [opening for more in self.hooks.openings for opening in await more(request)]
        seen = await self.finder.sights.among(request, [opening.place for opening in found])
        return [opening for opening in found if opening.place.channel_id in seen]
