"""Works out gradients and steps for the games' networks, which are too small to be worth a framework."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from bot.engine.search.features import Cards, Features
from bot.engine.search.network import POINTS, Network, Plays
from bot.engine.search.positions import Array, TrickPositions

SUIT_WIDTH = 32
_MESSAGE_WIDTH = 32
_TRUST_IN_OUTCOME = 0.8
"""This much of a move's credit comes from later tricks, rather than from the next position's value."""
VALUE_WEIGHT = 1.0


class LayerPass(NamedTuple):
    layer: Array
    inputs: Array
    outputs: Array
    rectified: bool


class Optimiser:
    """This is SOAP, which runs Adam in the eigenbasis of one layer's gradients."""

    def __init__(self, layer: Array) -> None:
        self.layer = layer
        self.gradient = np.zeros_like(layer)
        self._mean, self._square = np.zeros_like(layer), np.zeros_like(layer)
        self._covariances = [np.zeros((size, size)) for size in layer.shape]
        self._bases: list[Array] = []
        self._steps = 0

    def step(self, rate: float) -> None:
        gradient = self.gradient
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += 0.01 * (side @ side.T - covariance)
        if self._steps % 40 == 0 or self._steps < 40:
            self._bases = [np.linalg.eigh(matrix)[1].astype(np.float32) for matrix in self._covariances]
        self._steps += 1
        left, right = self._bases
        self._mean += 0.05 * (gradient - self._mean)
        self._square += 0.01 * ((left.T @ gradient @ right) ** 2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.99**self._steps))
        direction = (left.T @ self._mean @ right / (spread + 1e-7)).clip(-1, 1)
        self.layer -= rate * (left @ direction @ right.T + 0.01 * self.layer)
        gradient[:] = 0


class Learner(Network):
    """This network remembers what it computed, so that its layers can be corrected, last one first."""

    def __init__(self, widths: dict[str, tuple[int, ...]], rng: np.random.Generator) -> None:
        weights = {}
        for stack, sizes in widths.items():
            for depth, (inputs, outputs) in enumerate(pairwise(sizes)):
                is_output = depth == len(sizes) - 2 and not stack.endswith("suit")
                scale = (0.1 if is_output else 1) / np.sqrt(inputs)
                weights[f"{stack}.{depth}"] = rng.normal(0, scale, (inputs + 1, outputs))
        super().__init__(weights)
        self.tape: list[LayerPass] = []
        self._optimisers = {id(layer): Optimiser(layer) for stack in self.stacks.values() for layer in stack}

    def apply(self, layer: Array, inputs: Array, rectify: bool) -> Array:
        outputs = super().apply(layer, inputs, rectify)
        self.tape.append(LayerPass(layer, inputs, outputs, rectify))
        return outputs

    def unwind(self, stack: str, slope: Array) -> Array:
        """Takes the loss's slope at the outputs of the stack last run, and gives it at the inputs."""
        slope = slope.astype(np.float32, copy=False)
        for _ in self.stacks[stack]:
            layer, inputs, outputs, rectified = self.tape.pop()
            if rectified:
                slope = slope * (outputs > 0)
            gradient = self._optimisers[id(layer)].gradient
            gradient[:-1] += inputs.T @ slope
            gradient[-1] += np.ones(len(slope), np.float32) @ slope
            slope = np.dot(slope, layer[:-1].T)
        return slope

    def step(self, rate: float) -> None:
        for optimiser in self._optimisers.values():
            optimiser.step(rate)

    def weights(self) -> dict[str, Array]:
        return {
            f"{stack}.{depth}": layer.astype(np.float16)
            for stack, layers in self.stacks.items()
            for depth, layer in enumerate(layers)
        }


class Play(NamedTuple):
    judged: Plays
    chosen: Array
    seats: Array


def play_widths(play: Features, cards: Cards) -> dict[str, tuple[int, ...]]:
    return {
        "play_suit": (play.suits.shape[1], SUIT_WIDTH),
        "play": (SUIT_WIDTH + play.situation.shape[1], 96, 64, 1 + _MESSAGE_WIDTH),
        "card": (SUIT_WIDTH + _MESSAGE_WIDTH + cards.features.shape[1], 48, 32, 1),
    }


def try_cards(judged: Plays, positions: TrickPositions[Any], rng: np.random.Generator) -> Play:
    play = Play(judged, judged.best(rng.gumbel(size=len(judged.log_odds))), positions.seats[positions.turn])
    positions.play(judged.cards.numbers[play.chosen])
    return play


def learn_plays(learner: Learner, plays: list[Play], outcomes: Array, daring: float) -> None:
    """Works back from the points by seat, and leaves in `outcomes` what the bids are to be judged by."""
    every = np.arange(outcomes.shape[1])
    for play in reversed(plays):
        outcome, values = outcomes[play.seats, every], play.judged.values
        _learn_play(learner, play, outcome, daring)
        outcomes[play.seats, every] = values + _TRUST_IN_OUTCOME * (outcome - values)


def _learn_play(learner: Learner, play: Play, outcome: Array, daring: float) -> None:
    cards, log_odds, values, starts = play.judged
    advantage, odds = (outcome - values) / POINTS, np.exp(log_odds)
    entropy = -np.add.reduceat(odds * log_odds, starts)
    slope = odds * (advantage[cards.positions] + daring * (log_odds + entropy[cards.positions]))
    slope[play.chosen] -= advantage
    slope = learner.unwind("card", slope[:, None])[:, : SUIT_WIDTH + _MESSAGE_WIDTH]

    suits = np.zeros((4 * len(starts), slope.shape[1]), np.float32)
    for cards_of_a_rank in _one_card_a_suit(cards.suits):
        suits[cards.suits[cards_of_a_rank]] += slope[cards_of_a_rank]
    message = suits.reshape(len(starts), 4, -1).sum(axis=1)[:, SUIT_WIDTH:]
    hand = learner.unwind("play", np.column_stack([-VALUE_WEIGHT * advantage, message]))[:, :SUIT_WIDTH]
    learner.unwind("play_suit", suits[:, :SUIT_WIDTH] + hand.repeat(4, axis=0))


def _one_card_a_suit(suits: Array) -> list[Array]:
    """Makes groups in which no suit repeats, since `+=` through an index adds only once to each row."""
    places = np.arange(len(suits)) - suits.searchsorted(suits)
    return [np.flatnonzero(places == place) for place in range(places.max() + 1)]
