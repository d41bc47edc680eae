"""Fits bot/computer/rikiki/weights.npz from nothing, by seeded self-play (actor-critic).

OPENBLAS_NUM_THREADS=1 python -m benchmarks.players.rikiki_training
"""

from typing import NamedTuple

import numpy as np

from benchmarks.players.rikiki_learner import Learner
from bot.computer.rikiki import features
from bot.computer.rikiki.policy import POINTS, WEIGHTS, Bids, Plays
from bot.computer.rikiki.tables import BIDS, BIT, LANE, Array, Tables, card_numbers
from bot.games.rikiki.rules import RikikiRules

ROUNDS = 12_000
DEALS_A_ROUND = 256
_RATE = 6e-3
_SUIT_WIDTH = 32
_MESSAGE_WIDTH = 32
_TRUST_IN_OUTCOME = 0.8
"""How much of a move's credit comes from later tricks, rather than from the next position's value."""
_VALUE_WEIGHT = 1.0
_SLIP_CHANCE = 0.025
"""People misbid, and a review must value bids that the network would never make."""


class Bid(NamedTuple):
    judged: Bids
    chosen: Array
    meant: Array


class Play(NamedTuple):
    judged: Plays
    chosen: Array
    seats: Array


def deal(rules: RikikiRules, players: int, size: int, count: int, rng: np.random.Generator) -> Tables:
    pack = np.array([card_numbers(None)[card] for card in rules.cards])
    has_trumps = players * size < len(pack) and rules.top_hand_trump
    cards = rng.permuted(np.tile(pack, (count, 1)), axis=1)
    hidden = np.full(count, BIT[pack].sum())
    if has_trumps:
        # The last card is turned, and its suit changes places with lane 0.
        cards ^= cards[:, -1:] // LANE * LANE
        hidden ^= BIT[cards[:, -1]]
    hands = BIT[cards[:, : players * size]].reshape(count, players, size).sum(axis=2)
    return Tables.start(rules, has_trumps, hands.T.copy(), hidden)


def _any_deal(rng: np.random.Generator) -> Tables:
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


def _new_learner(rng: np.random.Generator) -> Learner:
    tables = deal(RikikiRules(), 4, 3, 1, rng)
    bid, play, cards = features.for_bid(tables, 0), features.for_play(tables), features.legal_cards(tables)
    widths = {
        "bid_suit": (bid.suits.shape[1], _SUIT_WIDTH),
        "bid": (_SUIT_WIDTH + bid.situation.shape[1], 64, 48, 2 + BIDS),
        "play_suit": (play.suits.shape[1], _SUIT_WIDTH),
        "play": (_SUIT_WIDTH + play.situation.shape[1], 96, 64, 1 + _MESSAGE_WIDTH),
        "card": (_SUIT_WIDTH + _MESSAGE_WIDTH + cards.features.shape[1], 48, 32, 1),
    }
    return Learner(widths, rng)


def _bid(learner: Learner, tables: Tables, player: int, rng: np.random.Generator) -> Bid:
    judged = learner.bids(tables, player)
    chosen = (judged.log_odds + rng.gumbel(size=judged.log_odds.shape)).argmax(axis=1)
    slips = rng.random(tables.count) < _SLIP_CHANCE
    slipped = (chosen + rng.laplace(0, 2.5, tables.count).round()).clip(0, tables.tricks_left)
    tables.bids[player] = np.where(slips, slipped, chosen)
    return Bid(judged, chosen, ~slips)


def _play(learner: Learner, tables: Tables, rng: np.random.Generator) -> Play:
    judged = learner.plays(tables)
    play = Play(judged, judged.best(rng.gumbel(size=len(judged.log_odds))), tables.seats[tables.turn])
    tables.play(judged.cards.numbers[play.chosen])
    return play


def _learn_play(learner: Learner, play: Play, outcome: Array, daring: float) -> None:
    cards, log_odds, values, starts = play.judged
    advantage, odds = (outcome - values) / POINTS, np.exp(log_odds)
    entropy = -np.add.reduceat(odds * log_odds, starts)
    slope = odds * (advantage[cards.tables] + daring * (log_odds + entropy[cards.tables]))
    slope[play.chosen] -= advantage
    slope = learner.unwind("card", slope[:, None])[:, : _SUIT_WIDTH + _MESSAGE_WIDTH]

    suits = np.zeros((4 * len(starts), slope.shape[1]), np.float32)
    for cards_of_a_rank in _one_card_a_suit(cards.suits):
        suits[cards.suits[cards_of_a_rank]] += slope[cards_of_a_rank]
    message = suits.reshape(len(starts), 4, -1).sum(axis=1)[:, _SUIT_WIDTH:]
    hand = learner.unwind("play", np.column_stack([-_VALUE_WEIGHT * advantage, message]))[:, :_SUIT_WIDTH]
    learner.unwind("play_suit", suits[:, :_SUIT_WIDTH] + hand.repeat(4, axis=0))


def _one_card_a_suit(suits: Array) -> list[Array]:
    """Groups in which no suit repeats, since `+=` through an index adds only once to each row."""
    places = np.arange(len(suits)) - suits.searchsorted(suits)
    return [np.flatnonzero(places == place) for place in range(places.max() + 1)]


def _learn_bid(learner: Learner, bid: Bid, outcome: Array, daring: float) -> None:
    log_odds, values = bid.judged
    advantage, odds = (outcome - values) / POINTS * bid.meant, np.exp(log_odds)
    entropy = -(odds * log_odds).sum(axis=1, keepdims=True)
    slope = odds * (advantage[:, None] + daring * (log_odds + entropy))
    slope[np.arange(len(slope)), bid.chosen] -= advantage
    slope[np.abs(slope) < 1e-12] = 0  # Denormal numbers would slow every product that follows.
    outputs = np.column_stack([-_VALUE_WEIGHT * advantage, slope @ np.arange(BIDS), slope])
    learner.unwind("bid_suit", learner.unwind("bid", outputs)[:, :_SUIT_WIDTH].repeat(4, axis=0))


def _learn_from(learner: Learner, tables: Tables, daring: float, rng: np.random.Generator) -> None:
    """`daring` is the reward for keeping an open mind: the weight of the choices' entropy."""
    bids = [_bid(learner, tables, player, rng) for player in range(tables.players)]
    plays = [_play(learner, tables, rng) for _ in range((tables.tricks_left - 1) * tables.players)]
    tables.play_last_trick()
    outcomes, every = tables.scores(), np.arange(tables.count)
    for play in reversed(plays):
        outcome, values = outcomes[play.seats, every], play.judged.values
        _learn_play(learner, play, outcome, daring)
        outcomes[play.seats, every] = values + _TRUST_IN_OUTCOME * (outcome - values)
    for player in reversed(range(tables.players)):
        _learn_bid(learner, bids[player], outcomes[player], 2 * daring)


def train(rounds: int = ROUNDS) -> Learner:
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
