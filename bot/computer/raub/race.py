"""The chance of winning the game from the totals between two deals."""

import numpy as np

from bot.computer.raub.masks import Counts, Flags, Reals

# By the number of players, a weight for each feature. `python -m benchmarks.players.raub_race` fits them.
WEIGHTS = {
    2: (-0.779, -0.726, -0.759, 0.4, 0.927),
    3: (-0.623, -0.911, -0.866, 0.306, 0.736),
    4: (-0.503, -1.139, -1.131, 0.225, 0.558),
}


def features(totals: Counts, refa_waits: Flags, dealer: int) -> list[Reals]:
    """Totals go by seat, then game. Each feature makes a point count for more the nearer it is to zero."""
    left = np.maximum(totals, 1).astype(np.float64)
    root, log = np.sqrt(left), np.log(left)
    deals_next = (np.arange(len(totals)) == dealer)[:, None]
    return [root, log, 1 / left, log * refa_waits, deals_next / root]


def chances(totals: Counts, refa_waits: Flags, dealer: int) -> Reals:
    """Each seat's share of the win."""
    pairs = zip(WEIGHTS[len(totals)], features(totals, refa_waits, dealer), strict=True)
    strengths = np.sum([weight * feature for weight, feature in pairs], axis=0)
    lowest = totals.min(axis=0)
    odds = np.where(lowest <= 0, totals == lowest, np.exp(strengths - strengths.max(axis=0)))
    shares: Reals = odds / odds.sum(axis=0)
    return shares
