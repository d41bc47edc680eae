"""What it means for a game when Discord shuts the bot out of something, or lets it back in."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.preferences import HandBy, Preferences
from bot.services.settings import SavedSettings
from bot.services.tables import Tables
from bot.tables import presence
from bot.tables.endings import end
from bot.tables.table import Ending, Pause


class Access(Enum):
    CHANNEL_OPEN = auto()
    CHANNEL_CLOSED = auto()
    CHANNEL_GONE = auto()
    MEMBER_GONE = auto()
    DM_CLOSED = auto()
    DM_EXPLAINED = auto()
    """The person has been told that their DMs are closed."""


Report = Callable[[Access, int, int], Awaitable[None]]
"""How delivery tells of it: what happened, at which table, and to which person if any."""


@dataclass
class AccessChanges:
    _tables: Tables
    _preferences: SavedSettings[Preferences]

    async def report(self, access: Access, table_id: int, user_id: int) -> None:
        match access:
            case Access.CHANNEL_OPEN:
                await self._tables.try_change(table_id, presence.lift_pause, Pause.PERMISSION)
            case Access.CHANNEL_CLOSED:
                await self._tables.try_change(table_id, presence.lose_permission)
            case Access.CHANNEL_GONE:
                await self._tables.try_change(table_id, end, Ending.CHANNEL_GONE)
            case Access.MEMBER_GONE:
                await self._tables.try_change(table_id, presence.leave, user_id)
            case Access.DM_CLOSED if self._preferences.of(user_id).hand_by is HandBy.DM:
                await self._preferences.change(user_id, hand_by=HandBy.DM_REFUSED)
            case Access.DM_EXPLAINED:
                await self._preferences.change(user_id, hand_by=HandBy.CHANNEL)
