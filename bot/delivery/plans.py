"""What is known of one message in Discord, and what a policy can ask to be done about it."""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from discord.utils import snowflake_time

from bot.clock import HOUR
from bot.delivery.api import Token
from bot.screens.layout import Layout


@dataclass
class MessageState:
    """This is what we know of one message as Discord holds it."""

    channel_id: int = 0
    message_id: int = 0
    """It is 0 while no message is posted."""
    token: Token | None = None
    fingerprint: str | None = None
    """It stands for the layout that Discord shows, and is None when we cannot be sure of that."""
    prompt: int = 0
    """This numbers the last turn or reminder for which the message has prompted someone."""
    wants_posting: bool = False
    """The message is out of sight or cannot be edited, so a new one is to take its place."""
    last_posted: int = 0
    """This id goes into the next message's nonce, so that Discord does not take that for a repeat."""
    is_unconfirmed: bool = False
    """A successor may exist although Discord never said so."""
    leftovers: dict[int, Token | None] = field(default_factory=dict)
    """These messages are still to be deleted. An ephemeral one needs its token for that."""
    replaced: deque[int] = field(default_factory=lambda: deque(maxlen=4))
    """A tap on one of these may still be under way, and must not bring it back."""

    @property
    def live_token(self) -> Token | None:
        return self.token if self.token and self.token.is_alive else None

    def is_old(self, now: float) -> bool:
        """Says whether the message is over an hour old, after which Discord allows fewer edits."""
        return bool(self.message_id) and now - snowflake_time(self.message_id).timestamp() >= HOUR


class Action(Enum):
    WAIT = auto()
    EDIT = auto()
    POST = auto()
    """Posting afresh is the only way to notify, to get back into sight or to reopen a thread."""
    REMOVE = auto()


class Plan(NamedTuple):
    action: Action
    is_urgent: bool = False
    prompt: int = 0
    token: Token | None = None
    """An ephemeral message is posted with this token."""
    notification: Callable[[], Layout] | None = None
    """This draws what is posted first, for a phone to show. The next edit makes it the message itself."""
    hush: Callable[[Layout], Awaitable[Layout]] | None = None
    """This keeps what is posted from waking anybody."""


class MessagePolicy(Protocol):
    """Says what one kind of message should show now, and what to do to get it there."""

    def draw(self) -> Layout: ...
    def plan(self, state: MessageState) -> Plan: ...
