"""The coach's reasons: what came of two moves in the same play-outs.

A game's `computer.search` has `forecast(view, moves, seed)`, which gives a `Forecast` for each move.
Its `coach` module puts two of them into words; see screens/reasons.py.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from bot.engine.cards import suit_of
from bot.engine.computer import estimate
from bot.engine.game import View, part_of
from bot.engine.moves import Move


class Forecast(NamedTuple):
    move: Move
    tricks: tuple[float, ...]
    """This is the share of play-outs in which the seat ended the deal with no trick, one, two and so on."""
    scores: tuple[float, ...]
    """This is each seat's average for the deal."""
    wins: float | None = None
    """This is the seat's chance of winning the game, if that is what the search plays for."""
    lead: float | None = None
    """This is the seat's points less the others' average, if the search plays for that."""

    @classmethod
    def of(
        cls,
        move: Move,
        weights: Sequence[float],
        tricks: Sequence[int],
        scores: Sequence[Sequence[float]],
        wins: Sequence[float] | None = None,
    ) -> "Forecast":
        """Each sequence has an entry for each play-out, and `scores` is one of them for each seat."""
        shares, total = [0.0] * (max(tricks) + 1), sum(weights)
        for taken, weight in zip(tricks, weights, strict=True):
            shares[taken] += weight / total
        averages = tuple(fmean(points, weights) for points in scores)
        return cls(move, tuple(shares), averages, None if wins is None else fmean(wins, weights))

    def exactly(self, tricks: int) -> float:
        return sum(self.tricks[tricks : tricks + 1])

    def at_least(self, tricks: int) -> float:
        return sum(self.tricks[tricks:])


class Reason(NamedTuple):
    advised: Forecast
    other: Forecast


class Hint(NamedTuple):
    move: Move
    reason: Reason | None
    """There is no reason if the seat has only one move."""


def compare(view: View[Any], advised: Move, other: Move, seed: int) -> Reason:
    return Reason(*part_of(view, "computer.search").forecast(view, (advised, other), seed))


def advise(view: View[Any], seed: int) -> Hint:
    """Returns `strong`'s move, set against the best of those that it finds any worse."""
    best, *others = estimate(view, seed)
    if not others:
        return Hint(best.move, None)
    worse = [other for other in others if other.loss > 0] or others
    # Of the many ways to pick several cards, the next best differs only by a pip, which teaches nothing.
    unlike = (other for other in worse if len(best.move.cards) < 2 or _shape(other.move) != _shape(best.move))
    rival = next(unlike, worse[0])
    # Fresh deals: those that picked the move would flatter it.
    return Hint(best.move, compare(view, best.move, rival.move, seed + 1))


def _shape(move: Move) -> tuple[str, list[str]]:
    return move.verb, sorted(map(suit_of, move.cards))
