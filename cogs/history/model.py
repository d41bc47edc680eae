"""Lists of finished games, as the store hands them to the screens."""

from typing import Any, NamedTuple

from bot.engine.game import Game
from bot.tables.results import Placing

NEWEST = 2**63 - 1


class Bookmark(NamedTuple):
    """Describes a page of someone's history."""

    user_id: int
    start: int = NEWEST
    """It begins at the last game whose key is not above this."""


class Entry(NamedTuple):
    table_id: int
    game: Game[Any, Any]
    ended_at: float
    counted: bool
    ranked: bool
    is_void: bool
    placing: Placing
    people: list[str | None]
    """These are the other people's names, with None for one who deleted their data."""
    computers: int
    has_real_cards: bool = False


class GameList(NamedTuple):
    bookmark: Bookmark
    name: str
    """This is their name as it was at their last game."""
    entries: list[Entry]
    newer: Bookmark | None = None
    older: Bookmark | None = None
