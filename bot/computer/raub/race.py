"""The chance of winning the game from the totals between two deals."""

import numpy as np

from bot.computer.raub.masks import Counts, Flags, Reals

# By the number of players, a weight for each feature. `python -m benchmarks.players.raub_race` fits them.
WEIGHTS = {
    2: (0.068, -1.623, -0.584, -0.026, 0.109, 0.47, 0.856),
    3: (0.06, -1.465, -0.259, -0.051, 0.085, 0.657, 0.276),
    4: (0.075, -1.528, -0.366, -0.082, 0.058, 0.437, 0.253),
}


def features(totals: Counts, refa_waits: Flags, dealer: int) -> list[Reals]:
    """Totals go by seat, then game. A lead counts for more the nearer the leader is to zero."""
    left = np.maximum(totals, 1).astype(np.float64)
    nearness = 1 / np.sqrt(left.min(axis=0) + 2)
    lead = left * nearness
    deals_next = (np.arange(len(totals)) == dealer)[:, None]
    return [left, np.sqrt(left), 1 / left, lead, lead * refa_waits, deals_next * nearness, deals_next / left]


def chances(totals: Counts, refa_waits: Flags, dealer: int) -> Reals:
    """Each seat's share of the win."""
    pairs = zip(WEIGHTS[len(totals)], features(totals, refa_waits, dealer), strict=True)
    strengths = np.sum([weight * feature for weight, feature in pairs], axis=0)
    lowest = totals.min(axis=0)
    odds = np.where(lowest <= 0, totals == lowest, np.exp(strengths - strengths.max(axis=0)))
    shares: Reals = odds / odds.sum(axis=0)
    return shares
