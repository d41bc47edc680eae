"""Self-play fitted two small networks: one values a bid, and one plays and values a position.

A value is the points that a player can expect from the deal, less the average of the others'.
"""

from functools import cache
from importlib.resources import files

import numpy as np

from bot.engine.cards import Suit
from bot.engine.search.features import legal_cards
from bot.engine.search.network import POINTS, Network, Plays
from bot.engine.search.positions import Array
from bot.games.ninety_nine.computer import features
from bot.games.ninety_nine.computer.positions import NinetyNinePositions, bids_of, mask
from bot.games.ninety_nine.rules import PACKS

WEIGHTS = files(__package__) / "weights.npz"


class NinetyNineNetwork(Network):
    def bids(self, kept: Array, aside: Array, trumps: Suit | None, players: int, player: int) -> Array:
        """Returns a row for each hand, with its value after `bid`, `declare` and `reveal`."""
        live = mask(PACKS[players], trumps) ^ aside
        known = features.for_bid(kept, live, bids_of(aside, trumps), trumps is not None, players, player)
        return self.read("bid", known)[1] * POINTS

    def plays(self, positions: NinetyNinePositions) -> Plays:
        live = positions.live()
        return self.judge_cards(features.for_play(positions, live), legal_cards(positions, live))


@cache
def fitted() -> NinetyNineNetwork:
    with WEIGHTS.open("rb") as file, np.load(file) as weights:
        return NinetyNineNetwork(weights)
