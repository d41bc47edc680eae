"""This is the way in to every computer player. Each is handed a seat's view and nothing else.

A game's `computer` package has three modules: `heuristics`, with `easy(view, rng)`; `normal`, with
`normal(view)`; and `search`, with `estimate(view, seed)` and the coach's `forecast` (see forecast.py).
Only a worker searches. `easy` and `normal` run on the event loop, so they must be instant.
"""

import random
from enum import StrEnum, auto
from typing import Any, NamedTuple

from bot.engine.game import View, part_of
from bot.engine.moves import Move


class Level(StrEnum):
    EASY = auto()
    NORMAL = auto()
    STRONG = auto()


class Estimate(NamedTuple):
    move: Move
    loss: float
    """The move is about this many of the game's points worse than the best one."""
    error: float
    """This is the standard error of `loss`."""


def choose(view: View[Any], level: Level, seed: int) -> Move:
    """The same view, level and seed always give the same move."""
    if len(view.legal) == 1:
        return view.legal[0]
    if level is Level.STRONG:
        return estimate(view, seed)[0].move
    if level is Level.EASY:
        move: Move = part_of(view, "computer.heuristics").easy(view, random.Random(seed))
    else:
        move = part_of(view, "computer.normal").normal(view)
    return move


def estimate(view: View[Any], seed: int) -> list[Estimate]:
    """Returns every legal move as `strong` sees it, its own choice first."""
    estimates: list[Estimate] = part_of(view, "computer.search").estimate(view, seed)
    return estimates
