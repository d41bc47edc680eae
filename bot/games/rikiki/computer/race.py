"""Estimates the chance of winning the game, which `strong` plays for in the last deals."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from bot.engine.search.positions import Array
from bot.games.rikiki.view import RikikiView

Number = TypeVar("Number", float, Array)

LAST_DEALS = 2
# What the search maximises is still counted in points: a win is worth this many, beside part of the score.
_WIN = 40
_SCORE = 0.2
# With a chance this near to none or all, only the points are left to play for.
_DECIDED = 0.01
# A softmax of this scale matches a spread of one standard deviation.
_GUMBEL = 0.78


def is_on(view: RikikiView) -> bool:
    """The race is never on in the first deal, which has no totals to go by."""
    to_play = _hands_from(view, view.standing.deal_number)
    if view.standing.deal_number == 1 or len(to_play) > LAST_DEALS:
        return False
    chance = _shares(view, np.array(view.standing.totals)[:, None], to_play)[view.seat or 0, 0]
    return bool(_DECIDED < chance < 1 - _DECIDED)


def chances(view: RikikiView, scores: Array) -> Array:
    """Returns the seat's share of the win after those scores, which go by seat and then by imagined deal."""
    totals = np.array(view.standing.totals)[:, None] + scores
    shares: Array = _shares(view, totals, _hands_from(view, view.standing.deal_number + 1))[view.seat or 0]
    return shares


def worth(chance: Number, points: Number) -> Number:
    total: Number = _WIN * chance + _SCORE * points
    return total


def _hands_from(view: RikikiView, deal_number: int) -> Sequence[int]:
    return view.rules.hand_sizes(view.players)[deal_number - 1 :]


def _shares(view: RikikiView, totals: Array, to_play: Sequence[int]) -> Array:
    behind = totals.max(axis=0) - totals
    if to_play:
        # Each deal is taken as an even chance of making a fair share of the tricks, or missing it by one.
        bids = [round(size / view.players) for size in to_play]
        spreads = [(view.rules.score(bid, bid) - view.rules.score(bid, bid + 1)) / 2 for bid in bids]
        odds = np.exp(-behind / (_GUMBEL * np.linalg.norm(spreads)))
    else:
        odds = behind == 0
    shares: Array = odds / odds.sum(axis=0)
    return shares
