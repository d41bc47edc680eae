"""Fits bot/games/rikiki/computer/weights.npz from nothing, by seeded self-play (actor-critic).

python -m tools.training.rikiki
"""

from typing import NamedTuple

import numpy as np

from bot.engine.search.features import legal_cards
from bot.engine.search.network import POINTS
from bot.engine.search.positions import BIT, LANE, Array, card_numbers
from bot.games.rikiki.computer import features
from bot.games.rikiki.computer.policy import WEIGHTS, Bids, RikikiNetwork
from bot.games.rikiki.computer.positions import BIDS, RikikiPositions
from bot.games.rikiki.rules import RikikiRules
from tools.training.learner import SUIT_WIDTH, VALUE_WEIGHT, Learner, learn_plays, play_widths, try_cards

ROUNDS = 12_000
DEALS_A_ROUND = 256
_RATE = 6e-3
_SLIP_CHANCE = 0.025
"""People misbid, and a review must value bids that the network would never make."""


class RikikiLearner(Learner, RikikiNetwork):
    pass


class Bid(NamedTuple):
    judged: Bids
    chosen: Array
    meant: Array


def deal(
    rules: RikikiRules, players: int, size: int, count: int, rng: np.random.Generator
) -> RikikiPositions:
    pack = np.array([card_numbers(None)[card] for card in rules.cards])
    has_trumps = players * size < len(pack) and rules.top_hand_trump
    cards = rng.permuted(np.tile(pack, (count, 1)), axis=1)
    hidden = np.full(count, BIT[pack].sum())
    if has_trumps:
        # The last card is turned, and its suit changes places with lane 0.
        cards ^= cards[:, -1:] // LANE * LANE
        hidden ^= BIT[cards[:, -1]]
    hands = BIT[cards[:, : players * size]].reshape(count, players, size).sum(axis=2)
    return RikikiPositions.start(rules, has_trumps, hands.T.copy(), hidden)


def _any_deal(rng: np.random.Generator) -> RikikiPositions:
    """Half are traditional deals for four, and the rest mix every table size and house rule."""
    rules, players = RikikiRules(), 4
    if rng.random() < 0.5:
        players = int(rng.choice([3, 3, 4, 4, 5, 5, 6, 7]))
        rules = RikikiRules.model_validate(
            {
                "pack": "hungarian" if rng.random() < 0.25 else "french",
                "top_hand_trump": rng.random() > 0.1,
                "bidding": str(rng.choice(["secret", "in_turn", "hook"], p=[0.45, 0.15, 0.4])),
                "must_trump": rng.random() < 0.55,
                "must_beat": rng.random() < 0.2,
                "scoring": str(rng.choice(["rikiki", "oh_hell", "exact_only"], p=[0.5, 0.35, 0.15])),
            }
        )
    top = rules.top_hand(players)
    # The top hand comes up twice as often: with four players it is a game of its own, without trumps.
    return deal(rules, players, min(top, int(rng.integers(1, top + 2))), DEALS_A_ROUND, rng)


def _new_learner(rng: np.random.Generator) -> RikikiLearner:
    positions = deal(RikikiRules(), 4, 3, 1, rng)
    bid = features.for_bid(positions, 0)
    widths = {
        "bid_suit": (bid.suits.shape[1], SUIT_WIDTH),
        "bid": (SUIT_WIDTH + bid.situation.shape[1], 64, 48, 2 + BIDS),
        **play_widths(features.for_play(positions), legal_cards(positions, positions.hidden)),
    }
    return RikikiLearner(widths, rng)


def _bid(learner: RikikiLearner, positions: RikikiPositions, player: int, rng: np.random.Generator) -> Bid:
    judged = learner.bids(positions, player)
    chosen = (judged.log_odds + rng.gumbel(size=judged.log_odds.shape)).argmax(axis=1)
    slips = rng.random(positions.count) < _SLIP_CHANCE
    slipped = (chosen + rng.laplace(0, 2.5, positions.count).round()).clip(0, positions.tricks_left)
    positions.bids[player] = np.where(slips, slipped, chosen)
    return Bid(judged, chosen, ~slips)


def _learn_bid(learner: RikikiLearner, bid: Bid, outcome: Array, daring: float) -> None:
    log_odds, values = bid.judged
    advantage, odds = (outcome - values) / POINTS * bid.meant, np.exp(log_odds)
    entropy = -(odds * log_odds).sum(axis=1, keepdims=True)
    slope = odds * (advantage[:, None] + daring * (log_odds + entropy))
    slope[np.arange(len(slope)), bid.chosen] -= advantage
    slope[np.abs(slope) < 1e-12] = 0  # Denormal numbers would slow every product that follows.
    outputs = np.column_stack([-VALUE_WEIGHT * advantage, slope @ np.arange(BIDS), slope])
    learner.unwind("bid_suit", learner.unwind("bid", outputs)[:, :SUIT_WIDTH].repeat(4, axis=0))


def _learn_from(
    learner: RikikiLearner, positions: RikikiPositions, daring: float, rng: np.random.Generator
) -> None:
    """`daring` is the reward for keeping an open mind: the weight of the choices' entropy."""
    bids = [_bid(learner, positions, player, rng) for player in range(positions.players)]
    plays = [
        try_cards(learner.plays(positions), positions, rng)
        for _ in range((positions.tricks_left - 1) * positions.players)
    ]
    positions.play_last_trick()
    outcomes = positions.scores()
    learn_plays(learner, plays, outcomes, daring)
    for player in reversed(range(positions.players)):
        _learn_bid(learner, bids[player], outcomes[player], 2 * daring)


def train(rounds: int = ROUNDS) -> RikikiLearner:
    rng = np.random.default_rng(0)
    learner = _new_learner(rng)
    for done in range(rounds):
        to_go = 1 - done / rounds
        _learn_from(learner, _any_deal(rng), 0.004 + 0.026 * to_go**2, rng)
        learner.step(_RATE * min(1, (done + 1) / 50) * to_go)
        if done % 1000 == 0:
            print(f"round {done} of {rounds}", flush=True)
    return learner


if __name__ == "__main__":
    np.savez_compressed(str(WEIGHTS), allow_pickle=False, **train().weights())
