"""Plays many deals of Rikiki in step, and scores them."""

from functools import cache

import numpy as np

from bot.engine.search.positions import Array, TrickPositions
from bot.games.rikiki.rules import RikikiRules

BIDS = 16


@cache
def score_table(rules: RikikiRules) -> Array:
    """Returns the points for each bid and number of tricks taken."""
    return np.array([[rules.score(bid, tricks) for tricks in range(BIDS)] for bid in range(BIDS)], np.float32)


class RikikiPositions(TrickPositions[RikikiRules]):
    def scores(self) -> Array:
        return self.by_seat(score_table(self.rules)[self.bids, self.taken])
