"""Discord's many errors, sorted by what can be done about them."""

from enum import Enum, auto

import discord


class Failure(Enum):
    UNSURE = auto()
    """There was no reply, or a server error. The request may have taken effect, or may yet."""
    TOKEN_DEAD = auto()
    MESSAGE_GONE = auto()
    CHANNEL_GONE = auto()
    MEMBER_GONE = auto()
    FORBIDDEN = auto()
    ARCHIVED = auto()
    DM_CLOSED = auto()
    REJECTED = auto()
    """Discord found fault with what we sent. Sending it again would not help."""


_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,
    10007: Failure.MEMBER_GONE,
    10008: Failure.MESSAGE_GONE,
    10013: Failure.MEMBER_GONE,
    10015: Failure.TOKEN_DEAD,
    10062: Failure.TOKEN_DEAD,
    30046: Failure.UNSURE,
    # Too many DMs were opened at once, which passes.
    40003: Failure.UNSURE,
    # An answer that seemed to fail had arrived after all.
    40060: Failure.UNSURE,
    50007: Failure.DM_CLOSED,
    50027: Failure.TOKEN_DEAD,
    50083: Failure.ARCHIVED,
    50278: Failure.DM_CLOSED,
    160005: Failure.FORBIDDEN,
}


class Undelivered(Exception):
    """Its text never holds a URL, since those hold tokens."""

    def __init__(self, failure: Failure, detail: str) -> None:
        super().__init__(f"{failure.name}: {detail}")
        self.failure = failure


def undelivered(error: Exception) -> Undelivered:
    if not isinstance(error, discord.HTTPException):
        return Undelivered(Failure.UNSURE, type(error).__name__)
    if error.code in _BY_CODE:
        failure = _BY_CODE[error.code]
    elif error.status in (401, 403):
        failure = Failure.FORBIDDEN
    else:
        failure = Failure.UNSURE if error.status == 429 or error.status >= 500 else Failure.REJECTED
    return Undelivered(failure, f"{error.status} {error.code} {error.text[:300]}")
