"""Wires the table's commands and taps, which are in the files beside this one."""

from bot.core import Core
from cogs.table.events_cog import EventsCog
from cogs.table.lobby_cog import LobbyCog
from cogs.table.opening_cog import OpeningCog
from cogs.table.play_cog import PlayCog
from cogs.table.presence_cog import PresenceCog
from cogs.table.seats_cog import SeatsCog


async def setup(core: Core) -> None:
    reception, games, finder, tables, displays = (
        core.reception,
        core.games,
        core.finder,
        core.tables,
        core.displays,
    )
    opening = OpeningCog(
        reception, games, finder, tables, displays, core.servers, core.preferences, core.api, core.announcer
    )
    for game in games.values():
        core.client.tree.add_command(opening.command_for(game))
    await core.add(
        opening,
        LobbyCog(reception, finder, tables, displays),
        SeatsCog(reception, games, finder, tables, displays, core.preferences, core.faces),
        PlayCog(reception, finder, tables, displays, core.worker),
        PresenceCog(reception, finder, tables, displays),
        EventsCog(core.client, games, core.timers, displays, core.channels, core.shards),
    )
