"""Titles are awarded when they are next looked at, so no timer is needed and none can be missed."""

from bot.standings.months import Month
from bot.store.database import Database
from cogs.league.store import titles


async def award_titles(database: Database, guild_id: int, this_month: Month) -> None:
    """A write for each month, so that moves get in between."""
    for month in await database.read(titles.unjudged, guild_id, this_month):
        await database.write(titles.judge, guild_id, month)
