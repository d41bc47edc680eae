"""A call for players, and its limits."""

from typing import NamedTuple

from bot.clock import HOUR, MINUTE
from bot.tables.table import Place, Table
from bot.text.language import N_
from bot.text.refusals import Refusal

PEOPLE_A_CALL = 10
REST_SECONDS = 2 * HOUR
# Any later, its people may have gone to bed, or lost sight of the channel.
LATEST_POST_SECONDS = 10 * MINUTE

ALREADY_CALLED = N_("This table has already called for players.")


class PlayerCall(NamedTuple):
    table_id: int
    place: Place
    language: str
    made_at: float
    is_tried: bool = False
    """It may be in the channel, though Discord never said so."""
    message_id: int = 0


def require_may_call(table: Table, user_id: int) -> None:
    table.own_seat(user_id)
    if table.match:
        raise Refusal(N_("The game has already started."))
    if table.has_called:
        raise Refusal(ALREADY_CALLED)
    if not table.has_room:
        raise Refusal(N_("This table is full."))
