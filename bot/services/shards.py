"""Which of the bot's connections to Discord bring a table's taps."""

from collections.abc import Callable
from typing import NamedTuple

from bot.preferences import HandBy, Preferences
from bot.services.settings import SavedSettings
from bot.tables.table import Table

_OF_DMS = 0


class Shards(NamedTuple):
    how_many: Callable[[], int]
    preferences: SavedSettings[Preferences]

    def of_server(self, guild_id: int) -> int:
        """Applies Discord's formula. A DM's stand-in for a server id is negative."""
        return _OF_DMS if guild_id < 0 else (guild_id >> 22) % self.how_many()

    def of_table(self, table: Table) -> set[int]:
        hands = (self.preferences.of(seat.user_id).hand_by for seat in table.seats if seat.user_id)
        return {self.of_server(table.place.guild_id)} | ({_OF_DMS} if HandBy.DM in hands else set())
