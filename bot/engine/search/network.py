"""A small network reads a hand suit by suit, values it, and judges its cards."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from bot.engine.search.features import Cards, Features
from bot.engine.search.positions import Array

POINTS = 10
"""One unit of a network's value is this many of the game's points."""


class Plays(NamedTuple):
    cards: Cards
    log_odds: Array
    values: Array
    """The player to move can expect these points from the deal."""
    starts: Array
    """Each position's cards begin at this place in `cards`."""

    def best(self, noise: Array | float = 0.0) -> Array:
        """Returns each position's likeliest card, as its place in `cards`."""
        keys = self.log_odds + noise
        tops = np.flatnonzero(keys == np.maximum.reduceat(keys, self.starts).take(self.cards.positions))
        best = np.empty_like(self.starts)
        best[self.cards.positions.take(tops)] = tops
        return best


class Network:
    """Each suit is read by one shared stack of layers; their sum and the situation are read by the next.
    In play a third stack scores each legal card."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.stacks: dict[str, list[Array]] = {}
        for name in sorted(weights):
            self.stacks.setdefault(name.split(".")[0], []).append(weights[name].astype(np.float32))

    def judge_cards(self, known: Features, cards: Cards) -> Plays:
        suits, outputs = self.read("play", known)
        inputs = [
            suits.take(cards.suits, axis=0),
            outputs.take(cards.positions, axis=0)[:, 1:],
            cards.features,
        ]
        logits = self.run("card", np.concatenate(inputs, axis=1))[:, 0]
        starts = cards.positions.searchsorted(np.arange(len(outputs)))
        logits = logits - np.maximum.reduceat(logits, starts).take(cards.positions)
        log_odds = logits - np.log(np.add.reduceat(np.exp(logits), starts)).take(cards.positions)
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

    def read(self, phase: str, known: Features) -> tuple[Array, Array]:
        suits = self.run(f"{phase}_suit", known.suits)
        hand = suits[0::4] + suits[1::4] + suits[2::4] + suits[3::4]
        return suits, self.run(phase, np.concatenate([hand, known.situation], axis=1))
