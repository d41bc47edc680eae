"""The way in to every computer player. They are handed a seat's view and nothing else.

A game's `computer` package has `heuristics`, with `easy(view, rng)` and `normal(view)`, and `search`, with
`estimate(view, seed)` and the coach's `forecast`; see forecast.py. Only a worker searches,
so the bot's own process never loads numpy.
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
    player = part_of(view, "computer.heuristics")
    move: Move = player.easy(view, random.Random(seed)) if level is Level.EASY else player.normal(view)
    return move


def estimate(view: View[Any], seed: int) -> list[Estimate]:
    """Returns every legal move as `strong` sees it, its own choice first."""
    estimates: list[Estimate] = part_of(view, "computer.search").estimate(view, seed)
    return estimates
