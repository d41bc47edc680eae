"""Many deals of Rikiki played in step, and their scores."""

from functools import cache

import numpy as np

from bot.engine.search.positions import Array, TrickPositions
from bot.games.rikiki.rules import RikikiRules

BIDS = 16


@cache
def score_table(rules: RikikiRules) -> Array:
    """Points by bid and tricks taken."""
    return np.array([[rules.score(bid, tricks) for tricks in range(BIDS)] for bid in range(BIDS)], np.float32)


class Positions(TrickPositions[RikikiRules]):
    def scores(self) -> Array:
        return self.by_seat(score_table(self.rules)[self.bids, self.taken])
