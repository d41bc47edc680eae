"""The way in to every computer player.

Each game has a package here with two modules: `thumb`, with `easy(view, rng)` and `normal(view)`, and
`search`, with `estimate(view, seed)`. They are imported on first use, so that the bot's own process, which
never searches, does not load numpy.
"""

import random
from importlib import import_module
from typing import Any

from bot.computer.advice import Estimate, Level
from bot.games.game import View
from bot.games.moves import Move


def choose(view: View[Any], level: Level, seed: int) -> Move:
    """The same view, level and seed always give the same move."""
    if len(view.legal) == 1:
        return view.legal[0]
    if level is Level.STRONG:
        return estimate(view, seed)[0].move
    thumb = import_module(f"bot.computer.{view.game}.thumb")
    move: Move = thumb.easy(view, random.Random(seed)) if level is Level.EASY else thumb.normal(view)
    return move


def estimate(view: View[Any], seed: int) -> list[Estimate]:
    """Every legal move as `strong` sees it, its own choice first."""
    estimates: list[Estimate] = import_module(f"bot.computer.{view.game}.search").estimate(view, seed)
    return estimates
