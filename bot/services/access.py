"""What it means for a game when Discord shuts the bot out of something, or lets it back in."""

from collections.abc import Callable
from enum import Enum, auto

from bot.clock import Work
from bot.services.tables import Tables
from bot.tables import presence
from bot.tables.endings import end
from bot.tables.table import Ending, Pause


class Access(Enum):
    CHANNEL_OPEN = auto()
    CHANNEL_CLOSED = auto()
    CHANNEL_GONE = auto()
    MEMBER_GONE = auto()


Report = Callable[[Access, int, int], Work]
"""Delivery calls this with what happened, the table's id, and the person's id or 0."""


async def report(tables: Tables, access: Access, table_id: int, user_id: int) -> None:
    match access:
        case Access.CHANNEL_OPEN:
            await tables.try_change(table_id, presence.lift_pause, Pause.PERMISSION)
        case Access.CHANNEL_CLOSED:
            await tables.try_change(table_id, presence.lose_permission)
        case Access.CHANNEL_GONE:
            await tables.try_change(table_id, end, Ending.CHANNEL_GONE)
        case Access.MEMBER_GONE:
            await tables.try_change(table_id, presence.leave, user_id)
