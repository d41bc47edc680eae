"""Fits the weights in bot/games/raub/computer/race.py: who wins from given totals, by habit."""

from typing import cast

import numpy as np

from bot.engine.knowledge import history
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.shuffle import deal_next
from bot.games.raub.computer import habits, heuristics
from bot.games.raub.computer.masks import BIT, Counts, Flags, Reals, mask, suit
from bot.games.raub.computer.race import features
from bot.games.raub.game import RAUB
from bot.games.raub.rules import RaubRules
from bot.games.raub.scoring import RaubResult
from bot.games.raub.view import Phase, RaubView

_DEALS = 8000
_RACES = 100_000
_NEWTON_STEPS = 8


def by_habit(view: RaubView) -> Move:
    """Makes the move that a play-out expects of a player."""
    hand, trumps = mask(view.hand), suit(mask(view.turned[-1:]))
    if view.phase is Phase.DISCARD:
        card = habits.cheapest(hand, trumps)
    elif view.phase is Phase.PLAY and not view.trick:
        gone = mask((*heuristics.out_of_deal(view), *(card for _, (_, card) in history(view))))
        card = habits.lead(hand, trumps, gone)
    else:
        return heuristics.by_rule(view)
    return next(move for move in view.legal if BIT[move.cards[0]] == card[0])


def _deals(players: int, rob: str) -> tuple[Counts, Flags, Flags]:
    """Returns undoubled scores by seat from the dealer on, and which deals were a muss or thrown in."""
    results: list[RaubResult] = []
    while len(results) < _DEALS:
        match = Match.new(RAUB, RaubRules().changed({"start": 51, "rob": rob}), players, 0)
        while not match.finished:
            match = deal_next(match, f"race {len(results)}".encode())
            while seats := match.to_move():
                match = match.apply(seats[0], by_habit(cast("RaubView", match.view(seats[0]))))
        results += cast("tuple[RaubResult, ...]", match.results)
    scores = np.array([np.roll(deal.scores, -deal.dealer) // (1 + deal.doubled) for deal in results])
    return scores.T, np.array([deal.muss for deal in results]), np.array([deal.thrown_in for deal in results])


def _races(players: int, rob: str) -> tuple[Counts, Flags, Reals]:
    """Returns random standings, with seat 0 to deal, and each seat's share of the win after random deals."""
    rng = np.random.default_rng(players)
    scores, muss, thrown_in = _deals(players, rob)
    start = rng.integers(1, rng.choice((6, 12, 24, 24, 56), _RACES), (players, _RACES))
    refa_waits = rng.random(_RACES) < 0.3
    totals, refas, dealer = start.copy(), refa_waits.astype(int), 0
    while len(running := np.flatnonzero(totals.min(axis=0) > 0)):
        deals = rng.integers(len(muss), size=len(running))
        doubled = (refas[running] > 0) & ~muss[deals] & ~thrown_in[deals]
        totals[:, running] += np.roll(scores[:, deals], dealer, axis=0) * (1 + doubled)
        refas[running] += thrown_in[deals].astype(int) - doubled
        dealer += 1
    winners = totals == totals.min(axis=0)
    return start, refa_waits, winners / winners.sum(axis=0)


def fit(players: int, rob: str) -> tuple[float, ...]:
    """Finds the likeliest weights for a softmax over the seats."""
    totals, refa_waits, wins = _races(players, rob)
    inputs = np.array(features(totals, refa_waits, dealer=0))
    weights = np.zeros(len(inputs))
    for _ in range(_NEWTON_STEPS):
        odds = np.exp(np.einsum("f,fsg->sg", weights, inputs))
        chances = odds / odds.sum(axis=0)
        centred = inputs - (inputs * chances).sum(axis=1, keepdims=True)
        curvature = np.einsum("fsg,hsg,sg->fh", centred, centred, chances)
        weights += np.linalg.solve(curvature, np.einsum("fsg,sg->f", centred, wins))
    return tuple(round(float(weight), 3) for weight in weights)


if __name__ == "__main__":
    for size in RAUB.players:
        for rob in RaubRules.choices()["rob"].labels:
            print(f'    ({size}, "{rob}"): {fit(size, str(rob))},')
