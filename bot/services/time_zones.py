"""Each person's time zone, and whether it is night there."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.clock import Clock
from bot.preferences import Preferences, ServerSettings
from bot.services.settings import SavedSettings
from bot.store import last_server
from bot.store.database import Database

BEDTIME_HOUR, WAKING_HOUR = 22, 8


@dataclass
class TimeZones:
    _database: Database
    _clock: Clock
    _preferences: SavedSettings[Preferences]
    _servers: SavedSettings[ServerSettings]

    async def of(self, user_id: int, here: int | None = None) -> str | None:
        """Returns the zone that they chose, or that the server where they last played chose.

        The server `here` stands in for someone who has played in none.
        """
        if own := self._preferences.of(user_id).time_zone:
            return own
        guild_id = await self._database.read(last_server.of, user_id) or here
        return self._servers.of(guild_id).chosen_zone if guild_id else None

    async def is_night_for(self, user_id: int, here: int) -> bool:
        """Without a chosen zone it is never night, since a guess could silence somebody's afternoon."""
        if (zone := await self.of(user_id, here)) is None:
            return False
        return (
            not WAKING_HOUR <= datetime.fromtimestamp(self._clock.now(), ZoneInfo(zone)).hour < BEDTIME_HOUR
        )
