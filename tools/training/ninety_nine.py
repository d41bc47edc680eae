"""Fits bot/games/ninety_nine/computer/weights.npz from nothing, by seeded self-play (actor-critic).

python -m tools.training.ninety_nine
"""

from itertools import combinations

import numpy as np

from bot.engine.cards import Suit
from bot.engine.search.features import legal_cards
from bot.engine.search.network import POINTS
from bot.engine.search.positions import BIT, Array, card_numbers
from bot.games.ninety_nine.computer import features
from bot.games.ninety_nine.computer.policy import WEIGHTS, NinetyNineNetwork
from bot.games.ninety_nine.computer.positions import NinetyNinePositions
from bot.games.ninety_nine.rules import BID_CARDS, BID_VERBS, NEXT_TRUMPS, PACKS, PREMIUMS
from tools.training.learner import SUIT_WIDTH, Learner, learn_plays, play_widths, try_cards

ROUNDS = 8000
DEALS_A_ROUND = 512
_RATE = 6e-3
_CHOICES = 32
"""Of the ways to lay three cards aside, a hand weighs this many."""
_SLIP_CHANCE = 0.04
"""People misbid, and a review must value bids that the network would never make."""
_PREMIUM_CHANCE = 0.25
_WORTH = np.array([PREMIUMS.get(verb, 0) for verb in BID_VERBS])


class NinetyNineLearner(Learner, NinetyNineNetwork):
    pass


def _dealt(trumps: Suit | None, players: int, rng: np.random.Generator) -> Array:
    """Returns each card's bit, by seat and deal."""
    pack = BIT[[card_numbers(trumps)[card] for card in PACKS[players]]]
    return rng.permuted(np.tile(pack[:, None], DEALS_A_ROUND), axis=0).reshape(players, -1, DEALS_A_ROUND)


def _lay_aside(
    learner: NinetyNineLearner, cards: Array, trumps: Suit | None, doubt: float, rng: np.random.Generator
) -> Array:
    """`doubt` is about how many points of noise blur the choice."""
    players, size, count = cards.shape
    choices = rng.choice(list(combinations(range(size), BID_CARDS)), _CHOICES, replace=False)
    aside = np.empty((players, count), np.uint64)
    for seat, hand in enumerate(cards):
        laid = hand[choices].sum(axis=1)
        values = learner.bids((hand.sum(axis=0) ^ laid).ravel(), laid.ravel(), trumps, players, seat)[:, 0]
        learner.tape.clear()
        best = (values.reshape(laid.shape) + doubt * rng.gumbel(size=laid.shape)).argmax(axis=0)
        aside[seat] = laid[best * (rng.random(count) > _SLIP_CHANCE), np.arange(count)]
    return aside


def _new_learner(rng: np.random.Generator) -> NinetyNineLearner:
    cards = _dealt(None, 3, rng)
    aside, hands = cards[:, :BID_CARDS].sum(axis=1), cards[:, BID_CARDS:].sum(axis=1)
    positions = NinetyNinePositions.after_bids(None, 0, hands, aside, np.zeros(hands.shape, np.intp))
    live = positions.live()
    bid = features.for_bid(hands[0], live, positions.bids[0], False, 3, 0)
    widths = {
        "bid_suit": (bid.suits.shape[1], SUIT_WIDTH),
        "bid": (SUIT_WIDTH + bid.situation.shape[1], 64, 32, len(BID_VERBS)),
        **play_widths(features.for_play(positions, live), legal_cards(positions, live)),
    }
    return NinetyNineLearner(widths, rng)


def _learn_from(learner: NinetyNineLearner, to_go: float, rng: np.random.Generator) -> NinetyNinePositions:
    players, trumps = 3 if rng.random() < 0.65 else 4, NEXT_TRUMPS[min(4, int(rng.integers(6)))]
    cards = _dealt(trumps, players, rng)
    aside = _lay_aside(learner, cards, trumps, 0.3 + 1.5 * to_go**2, rng)
    hands = cards.sum(axis=1) ^ aside
    values = np.array(
        [learner.bids(hands[seat], aside[seat], trumps, players, seat) for seat in range(players)]
    )

    # A premium mostly goes to the best hand at the table, whether or not it pays.
    boldest = (values[:, :, 0] + 2 * rng.gumbel(size=hands.shape)).argmax(axis=0)
    offers = rng.choice([1, 1, 2], DEALS_A_ROUND) * (rng.random(DEALS_A_ROUND) < _PREMIUM_CHANCE)
    verbs = offers * (np.arange(players)[:, None] == boldest)
    positions = NinetyNinePositions.after_bids(trumps, 0, hands, aside, _WORTH[verbs])
    turns = (positions.tricks_left - 1) * players
    plays = [try_cards(learner.plays(positions), positions, rng) for _ in range(turns)]
    positions.play_last_trick()

    outcomes = positions.leads()
    learn_plays(learner, plays, outcomes, daring=0.004 + 0.036 * to_go**2)
    for seat in reversed(range(players)):
        # Another seat's premium would only blur what a plain bid is worth.
        counts = (verbs[seat] == offers)[:, None] & (verbs[seat][:, None] == np.arange(len(BID_VERBS)))
        slope = 3 * counts * (values[seat] - outcomes[seat][:, None]) / POINTS
        learner.unwind("bid_suit", learner.unwind("bid", slope)[:, :SUIT_WIDTH].repeat(4, axis=0))
    return positions


def train(rounds: int = ROUNDS) -> NinetyNineLearner:
    rng = np.random.default_rng(0)
    learner, made = _new_learner(rng), []
    for done in range(rounds):
        to_go = 1 - done / rounds
        made.append(_learn_from(learner, to_go, rng).made().mean())
        learner.step(_RATE * min(1, (done + 1) / 50) * to_go)
        if done % 100 == 99:
            print(f"round {done + 1} of {rounds}: {np.mean(made[-100:]):.1%} of bids made", flush=True)
    return learner


if __name__ == "__main__":
    np.savez_compressed(str(WEIGHTS), allow_pickle=False, **train().weights())
