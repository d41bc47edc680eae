"""Two small networks, fitted by self-play: one bids, and one plays and says what a position is worth."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from bot.computer.rikiki import features
from bot.computer.rikiki.features import Cards, Features
from bot.computer.rikiki.tables import BIDS, Array, Tables

WEIGHTS = files(__package__) / "weights.npz"
POINTS = 10
"""The game's points in one unit of a network's value."""

_BARRED = -1e4


class Bids(NamedTuple):
    log_odds: Array
    """The log of each bid's probability, a row for each table."""
    values: Array


class Plays(NamedTuple):
    cards: Cards
    log_odds: Array
    values: Array
    """The points that the player to move can expect from the deal."""
    starts: Array
    """Where each table's cards begin."""

    def best(self, noise: Array | float = 0.0) -> Array:
        """Each table's likeliest card, as its place in `cards`."""
        keys = self.log_odds + noise
        tops = np.flatnonzero(keys == np.maximum.reduceat(keys, self.starts).take(self.cards.tables))
        best = np.empty_like(self.starts)
        best[self.cards.tables.take(tops)] = tops
        return best


class Policy:
    """Each suit is read by one shared stack of layers; their sum and the situation are read by the next.
    In play a third stack scores each legal card."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.stacks: dict[str, list[Array]] = {}
        for name in sorted(weights):
            self.stacks.setdefault(name.split(".")[0], []).append(weights[name].astype(np.float32))

    def bids(self, tables: Tables, player: int) -> Bids:
        _, outputs = self._read("bid", features.for_bid(tables, player))
        size, numbers = tables.tricks_left, np.arange(BIDS, dtype=np.float32)
        # A bell around a fair share of the tricks, which the network shifts and then reshapes.
        offsets = numbers - size / tables.players
        logits = outputs[:, 2:] + outputs[:, 1:2] * offsets - offsets**2 / 2
        logits[:, size + 1 :] = _BARRED
        if tables.rules.bidding == "hook" and player == tables.players - 1:
            logits[numbers == size - tables.bids[:player].sum(axis=0)[:, None]] = _BARRED
        logits -= logits.max(axis=1, keepdims=True)
        return Bids(logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)), outputs[:, 0] * POINTS)

    def plays(self, tables: Tables) -> Plays:
        suits, outputs = self._read("play", features.for_play(tables))
        cards = features.legal_cards(tables)
        inputs = [suits.take(cards.suits, axis=0), outputs.take(cards.tables, axis=0)[:, 1:], cards.features]
        logits = self.run("card", np.concatenate(inputs, axis=1))[:, 0]
        starts = cards.tables.searchsorted(np.arange(tables.count))
        logits = logits - np.maximum.reduceat(logits, starts).take(cards.tables)
        log_odds = logits - np.log(np.add.reduceat(np.exp(logits), starts)).take(cards.tables)
        return Plays(cards, log_odds, outputs[:, 0] * POINTS, starts)

    def run(self, stack: str, values: Array) -> Array:
        """Every layer is rectified but a stack's last. The suits' stacks rectify that one too."""
        layers = self.stacks[stack]
        for layer in layers:
            values = self.apply(layer, values, rectify=layer is not layers[-1] or stack.endswith("suit"))
        return values

    def apply(self, layer: Array, inputs: Array, rectify: bool) -> Array:
        """A layer's last row is its bias."""
        outputs: Array = inputs @ layer[:-1]
        outputs += layer[-1]
        if rectify:
            np.maximum(outputs, 0, out=outputs)
        return outputs

    def _read(self, phase: str, known: Features) -> tuple[Array, Array]:
        suits = self.run(f"{phase}_suit", known.suits)
        hand = suits[0::4] + suits[1::4] + suits[2::4] + suits[3::4]
        return suits, self.run(phase, np.concatenate([hand, known.situation], axis=1))


@cache
def fitted() -> Policy:
    with WEIGHTS.open("rb") as file, np.load(file) as weights:
        return Policy(weights)
