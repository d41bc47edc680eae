"""A slow game goes on through the night, and must wake nobody."""

import sqlite3

from bot.screens.layout import Layout
from bot.services.time_zones import TimeZones
from bot.tables.table import Table, TurnClock


async def hushed(zones: TimeZones, table: Table, layout: Layout, dm_of: int = 0) -> Layout:
    """Makes a ping silent if it is night for all its readers, and otherwise pings only those who are up."""
    readers = (dm_of,) if dm_of else layout.pings
    if table.setup.clock is not TurnClock.SLOW or not readers:
        return layout
    try:
        awake = tuple([one for one in readers if not await zones.is_night_for(one, table.place.guild_id)])
    except sqlite3.OperationalError:
        return layout  # A ping at a bad hour is better than none.
    return layout._replace(pings=awake) if awake and layout.pings else layout._replace(is_silent=not awake)
