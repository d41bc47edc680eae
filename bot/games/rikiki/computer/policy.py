"""Self-play fitted two small networks: one bids, and one plays and says what a position is worth."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from bot.engine.search.features import legal_cards
from bot.engine.search.network import POINTS, Network, Plays
from bot.engine.search.positions import Array
from bot.games.rikiki.computer import features
from bot.games.rikiki.computer.positions import BIDS, RikikiPositions

WEIGHTS = files(__package__) / "weights.npz"
_BARRED = -1e4


class Bids(NamedTuple):
    log_odds: Array
    """Each position's row has the log of each bid's probability."""
    values: Array


class RikikiNetwork(Network):
    def bids(self, positions: RikikiPositions, player: int) -> Bids:
        _, outputs = self.read("bid", features.for_bid(positions, player))
        size, numbers = positions.tricks_left, np.arange(BIDS, dtype=np.float32)
        # The network shifts, and then reshapes, a bell around a fair share of the tricks.
        offsets = numbers - size / positions.players
        logits = outputs[:, 2:] + outputs[:, 1:2] * offsets - offsets**2 / 2
        logits[:, size + 1 :] = _BARRED
        if positions.rules.bidding == "hook" and player == positions.players - 1:
            logits[numbers == size - positions.bids[:player].sum(axis=0)[:, None]] = _BARRED
        logits -= logits.max(axis=1, keepdims=True)
        return Bids(logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)), outputs[:, 0] * POINTS)

    def plays(self, positions: RikikiPositions) -> Plays:
        return self.judge_cards(features.for_play(positions), legal_cards(positions, positions.hidden))


@cache
def fitted() -> RikikiNetwork:
    with WEIGHTS.open("rb") as file, np.load(file) as weights:
        return RikikiNetwork(weights)
