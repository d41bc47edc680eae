"""The benchmarks of all games share these players, and this way to play a deal."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from bot.engine.computer import Level, choose
from bot.engine.game import View, part_of
from bot.engine.match import Match
from bot.engine.moves import Move

Player = Callable[[Match, int, int], Move]
"""A player takes the match, a seat and a seed."""

TABLE_SIZES = {"raub": 3, "rikiki": 4, "ninety_nine": 3}


def baseline_move(view: View[Any]) -> Move:
    """Moves as `normal` did in 1.1.0, by the rules of thumb that `easy` still slips from.

    It is the yardstick for every later player, so tests/computer/test_baseline.py holds it still.
    """
    return view.legal[0] if len(view.legal) == 1 else part_of(view, "computer.heuristics").by_rule(view)


def baseline(match: Match, seat: int, seed: int) -> Move:
    return baseline_move(match.view(seat))


def easy(match: Match, seat: int, seed: int) -> Move:
    return choose(match.view(seat), Level.EASY, seed)


def normal(match: Match, seat: int, seed: int) -> Move:
    return choose(match.view(seat), Level.NORMAL, seed)


def strong(match: Match, seat: int, seed: int) -> Move:
    return choose(match.view(seat), Level.STRONG, seed)


def played(match: Match, players: Sequence[Player], seed: str) -> Match:
    """Plays to the end of the deal in hand."""
    rng = Random(seed)
    while seats := match.to_move():
        seat, move = match.forced() or (seats[0], players[seats[0]](match, seats[0], rng.getrandbits(31)))
        match = match.apply(seat, move)
    return match
