"""Estimates the chance of winning the game from the totals between two deals."""

import numpy as np

from bot.games.raub.computer.masks import Counts, Flags, Reals
from bot.games.raub.rules import HAND_SIZE, RaubRules

# Each feature has a weight, by the number of players and the `rob` rule, which sets what dealing is worth.
# `python -m tools.training.raub_race` fits them.
WEIGHTS = {
    (2, "any"): (-1.041, 0.096, -1.392, 3.335, 2.778, 0.442, -0.291, 0.46, 0.52),
    (2, "ace_king"): (-0.849, -0.382, -0.659, 0.956, 0.65, 0.229, -0.118, 0.341, 0.197),
    (3, "any"): (-0.731, -0.637, -0.464, 0.432, 0.189, 0.466, -0.405, 0.309, 0.408),
    (3, "ace_king"): (-0.677, -0.737, -0.647, 0.342, 0.155, 0.197, -0.159, 0.245, 0.175),
    (4, "any"): (-0.619, -0.917, -0.794, 0.371, 0.167, 0.328, -0.313, 0.272, 0.244),
    (4, "ace_king"): (-0.523, -1.069, -1.022, 0.396, 0.154, 0.18, -0.239, 0.252, 0.172),
}


def features(totals: Counts, refa_waits: Flags, dealer: int) -> list[Reals]:
    """Totals go by seat, then game. Each feature makes a point count for more the nearer it is to zero."""
    left = np.maximum(totals, 1).astype(np.float64)
    root, log = np.sqrt(left), np.log(left)
    place = (np.arange(len(totals))[:, None] - dealer) % len(totals)
    deals_next = (place == 0) / root
    return [
        root,
        log,
        1 / left,
        deals_next,
        (place == 1) / root,
        # Such a dealer may go out with one raub, and on 1 would rather follow.
        deals_next * (left <= HAND_SIZE),
        deals_next * (left == 1),
        log * refa_waits,
        deals_next * refa_waits,
    ]


def chances(totals: Counts, refa_waits: Flags, dealer: int, rules: RaubRules) -> Reals:
    """Returns each seat's share of the win."""
    pairs = zip(WEIGHTS[len(totals), rules.rob], features(totals, refa_waits, dealer), strict=True)
    strengths = np.sum([weight * feature for weight, feature in pairs], axis=0)
    lowest = totals.min(axis=0)
    odds = np.where(lowest <= 0, totals == lowest, np.exp(strengths - strengths.max(axis=0)))
    shares: Reals = odds / odds.sum(axis=0)
    return shares
