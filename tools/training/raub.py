"""Fits bot/games/raub/computer/weights.npz from nothing, by seeded play against the habits (policy gradient).

python -m tools.training.raub

Each deal is played several times, and a card is credited with how much better its try went than the others.
That cancels the luck of the deal, so no estimate of a position's value is needed.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bot.engine.cards import PACK_32, rank_of
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.search.positions import Array
from bot.engine.shuffle import deal_next
from bot.games.raub.computer import habits, heuristics, policy, race
from bot.games.raub.computer.cardplay import Player
from bot.games.raub.computer.masks import BIT, Counts, Masks, Reals
from bot.games.raub.computer.playout import Playout
from bot.games.raub.computer.worlds import RaubWorlds
from bot.games.raub.game import RAUB
from bot.games.raub.rules import HAND_SIZE, RaubRules
from bot.games.raub.view import Phase, RaubView
from tools.training.learner import Learner

ROUNDS = 6000
_TABLES_A_ROUND = 2
_DEALS_A_TABLE = 512
_TRIES = 4
_WIDTHS = (131, 96, 64, HAND_SIZE)
_RATE = 4e-3
# The reward is in points, roughly: a win counts for this many, and the score itself a little.
_WIN, _SCORE = 30, 0.1


class PracticeDeals(NamedTuple):
    """These deals differ in their cards and totals, and share the rest."""

    view: RaubView
    call: Move
    worlds: RaubWorlds
    whims: Reals
    totals: Counts

    def rewards(self, player: Player | None, tries: int = 1) -> Reals:
        """Returns a row for each try."""
        view, seat, totals = self.view, self.view.seat or 0, np.tile(self.totals, tries)

        def with_totals(turn: policy.CardChoice) -> Masks:
            assert player
            seen = np.roll(totals[:, turn.deals], -seat, axis=0)
            return player(turn._replace(seats=turn.seats._replace(totals=seen)))

        playout = Playout(view, self.worlds, [self.call] * tries, self.whims, player and with_totals)
        scores, thrown_in = playout.finish()
        chances = race.chances(totals + scores, thrown_in, (view.dealer + 1) % view.players, view.rules)
        rewards: Reals = (_WIN * chances - _SCORE * scores)[seat]
        return rewards.reshape(tries, -1)


def any_table(rng: np.random.Generator, deals: int = _DEALS_A_TABLE) -> PracticeDeals:
    players = int(rng.choice([2, 3, 3, 3, 4]))
    match = Match.new(RAUB, RaubRules(must_beat=bool(rng.random() < 0.15)), players, 0)
    view = deal_next(match, rng.bytes(16)).view(int(rng.integers(players)))
    assert isinstance(view, RaubView)
    # In a muss nobody has a call to make, and in this phase a play-out makes every exchange by habit.
    view = replace(view, refas=int(rng.random() < 0.1), phase=Phase.FOLLOW if view.muss else Phase.RAUB)
    robs = rng.random() < (0.7 if rank_of(view.turned[0]) in heuristics.ROBBED_RANKS[players] else 0.2)

    pack = np.array([BIT[card] for card in PACK_32 if card not in view.turned], np.uint32)
    cards = rng.permuted(np.tile(pack, (deals, 1)), axis=1).T
    hands = cards[: HAND_SIZE * players].reshape(players, HAND_SIZE, deals).sum(axis=1, dtype=np.uint32)
    stock = np.vstack([np.zeros_like(cards[:1]), cards[HAND_SIZE * players :]]).cumsum(
        axis=0, dtype=np.uint32
    )
    whims = rng.logistic(0, habits.DOUBT, hands.shape)
    # The search takes on hands that the habits would not.
    whims[view.seat] = rng.normal(15, 25, deals)
    totals = np.abs(rng.uniform(2, 22, deals) + rng.normal(0, 4.5, hands.shape)).astype(np.intp) + 1
    return PracticeDeals(
        view, Move("raub" if robs else "look"), RaubWorlds(hands, stock, np.ones(deals)), whims, totals
    )


def _learn_from(learner: Learner, table: PracticeDeals, daring: float, rng: np.random.Generator) -> None:
    """`daring` is the reward for keeping an open mind: the weight of the choices' entropy."""
    choices: list[tuple[Counts, Array, Counts]] = []

    def explore(turn: policy.CardChoice) -> Masks:
        cards, logits = policy.judge(learner, turn)
        chosen = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
        choices.append((turn.deals, logits.T.copy(), chosen))
        played: Masks = cards[chosen, np.arange(len(chosen))]
        return played

    rewards = table.rewards(explore, _TRIES)
    advantages = (rewards - rewards.mean(axis=0)).ravel()
    for deals, logits, chosen in reversed(choices):
        logits = (logits - logits.max(axis=0)).clip(-30)
        log_odds = logits - np.log(np.exp(logits).sum(axis=0))
        odds = np.exp(log_odds)
        slope = odds * (advantages[deals] + daring * (log_odds - (odds * log_odds).sum(axis=0)))
        slope[chosen, np.arange(len(chosen))] -= advantages[deals]
        learner.unwind("card", slope.T)


def train(rounds: int = ROUNDS) -> Learner:
    rng = np.random.default_rng(0)
    learner = Learner({"card": _WIDTHS}, rng)
    for done in range(rounds):
        to_go = 1 - done / rounds
        for _ in range(_TABLES_A_ROUND):
            _learn_from(learner, any_table(rng), 0.01 + 0.09 * to_go**2, rng)
        learner.step(_RATE * min(1, (done + 1) / 50) * to_go)
        if done % 1000 == 0:
            print(f"round {done} of {rounds}", flush=True)
    return learner


if __name__ == "__main__":
    np.savez_compressed(str(policy.WEIGHTS), allow_pickle=False, **train().weights())
