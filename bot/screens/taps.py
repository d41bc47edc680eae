"""A button's custom_id: "version:action:target:number:choice". Posted buttons must keep working."""

import re
from typing import NamedTuple

_VERSION = 1
_CUSTOM_ID = re.compile(rf"{_VERSION}:([a-z_]{{1,24}}):([0-7]?[0-9a-f]{{1,15}}):([0-9]{{1,9}}):(.{{0,80}})")


class Tap(NamedTuple):
    """Who tapped is never in here: it comes from the interaction."""

    action: str
    target: int = 0
    """This is the id of the table or night, or the daily's day, that the button belongs to."""
    number: int = 0
    """This is the decision that a move is for, or else a page, a deal or a week."""
    choice: str = ""

    def __str__(self) -> str:
        return f"{_VERSION}:{self.action}:{self.target:x}:{self.number}:{self.choice}"


def parse_tap(custom_id: str) -> Tap | None:
    found = _CUSTOM_ID.fullmatch(custom_id)
    return Tap(found[1], int(found[2], 16), int(found[3]), found[4]) if found else None
