"""Wires the table's commands and taps, which are in the files beside this one."""

from bot.core import Core
from cogs.table.events_cog import EventsCog
from cogs.table.games_cog import GamesCog
from cogs.table.lobby_cog import LobbyCog
from cogs.table.opening_cog import OpeningCog
from cogs.table.play_cog import PlayCog
from cogs.table.presence_cog import PresenceCog
from cogs.table.seats_cog import SeatsCog


async def setup(core: Core) -> None:
    shared, games = (core.reception, core.finder, core.tables, core.displays), core.games
    opening = OpeningCog(*shared, games, core.servers, core.preferences, core.api, core.announcer)
    for game in games.values():
        core.client.tree.add_command(opening.command_for(game))
    await core.add(
        opening,
        LobbyCog(*shared),
        SeatsCog(*shared, core.preferences),
        GamesCog(*shared, core.hooks),
        PlayCog(*shared, core.worker),
        PresenceCog(*shared),
        EventsCog(core.client, games, core.timers, core.displays, core.channels, core.shards),
    )
