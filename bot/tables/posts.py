"""Where a table's messages are, so that they can be edited and removed after a restart."""

from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    TABLE = auto()
    PING = auto()
    DM = auto()
    PANEL = auto()
    """Ephemeral, and so never stored: it can be edited only with a token, and those stay in memory."""


class Post(NamedTuple):
    table_id: int
    kind: str
    user_id: int = 0
    channel_id: int = 0
    message_id: int = 0
    """0 once the message is gone, when only its reminder matters."""
    reminder: int = 0
