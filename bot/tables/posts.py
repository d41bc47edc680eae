"""Where a table's messages are, so that they can be edited and removed after a restart."""

from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    TABLE = auto()
    PING = auto()
    DM = auto()
    PANEL = auto()
    """A panel is ephemeral and never stored: only a token can edit it, and tokens stay in memory."""


class Post(NamedTuple):
    table_id: int
    kind: str
    user_id: int = 0
    channel_id: int = 0
    message_id: int = 0
    """This is 0 once the message is gone, when only its reminder matters."""
    reminder: int = 0
