"""What is known of one message in Discord, and what a policy can ask to be done about it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from discord.utils import snowflake_time

from bot.clock import HOUR
from bot.delivery.api import Token
from bot.screens.layout import Layout


@dataclass
class Known:
    channel_id: int = 0
    message_id: int = 0
    """0 while there is none."""
    token: Token | None = None
    look: str | None = None
    """None when we cannot be sure what Discord shows."""
    occasion: int = 0
    """The last turn or reminder that it has served."""
    wants_posting: bool = False
    """It is out of sight or cannot be edited, so a new one is to take its place."""
    last_posted: int = 0
    """Goes into its successor's nonce."""
    is_unconfirmed: bool = False
    """A successor may exist although Discord never said so."""
    leftovers: dict[int, Token | None] = field(default_factory=dict)
    """Messages still to be deleted. An ephemeral one needs its token for that."""
    replaced: deque[int] = field(default_factory=lambda: deque(maxlen=4))
    """A tap on one of these may still be under way, and must not bring it back."""

    @property
    def live_token(self) -> Token | None:
        return self.token if self.token and self.token.is_alive else None

    def is_old(self, now: float) -> bool:
        """Discord allows fewer edits of such a message."""
        return bool(self.message_id) and now - snowflake_time(self.message_id).timestamp() >= HOUR


class Step(Enum):
    WAIT = auto()
    EDIT = auto()
    POST = auto()
    """Afresh, which is the only way to notify, to get back into sight or to reopen a thread."""
    REMOVE = auto()


class Plan(NamedTuple):
    step: Step
    is_urgent: bool = False
    occasion: int = 0
    token: Token | None = None
    """For posting an ephemeral message."""
    notification: Callable[[], Layout] | None = None
    """What is posted at first, for a phone to show. The next edit makes it the message itself."""


class Policy(Protocol):
    """What one kind of message should be. It keeps no state."""

    def draw(self) -> Layout: ...
    def plan(self, known: Known) -> Plan: ...
