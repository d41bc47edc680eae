"""What the levels are, and what a search finds."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.games.moves import Move


class Level(StrEnum):
    EASY = auto()
    NORMAL = auto()
    STRONG = auto()


class Estimate(NamedTuple):
    move: Move
    loss: float
    """About how many of the game's points worse this is than the best move: 0 for that one."""
    error: float
    """The standard error of `loss`."""
