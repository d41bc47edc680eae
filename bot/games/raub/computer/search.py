"""`strong` tries each move in the same imagined deals, and takes the one that most often wins the game.

In the daily it takes the one that scores best.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.engine.computer import Estimate
from bot.engine.forecast import Forecast
from bot.engine.moves import Move
from bot.games.raub.computer import habits, heuristics, policy, race
from bot.games.raub.computer.masks import Counts, Flags, Reals
from bot.games.raub.computer.playout import Playout
from bot.games.raub.computer.worlds import RaubWorlds, sample
from bot.games.raub.scoring import Role
from bot.games.raub.view import RaubView

_FIRST_LOOK = 300
"""Every move is tried in this many imagined deals."""
_SECOND_LOOK = 2500
"""The moves still in the running are tried in this many fresh ones."""
_MOST_CONTENDERS = 4
_DOUBT = 2
"""A move is dropped if it trails by this many standard errors."""
_FORECAST = 5000
"""A reason that the coach gives rests on this many imagined deals."""
# Surprising play leaves few worlds that fit, and then it takes more of them.
_TOO_FEW = 0.1
_MOST_WORLDS = 5000

# What a point adds to the chance of winning is taken to be at least this, so that nothing done in a game
# as good as decided is called costly.
_LEAST_CHANCE_A_POINT = 0.01
# Even then, points are worth having.
_WORTH_OF_SCORE = 0.02
# About this many points hang on a decision, in a world where it matters.
_USUAL_SWING = 4


class _Look(NamedTuple):
    values: dict[Move, Reals]
    """Each move has its worth in each world, counted in points."""
    worlds: RaubWorlds

    def best(self) -> Move:
        return max(self.values, key=lambda move: self.values[move] @ self.worlds.weights)

    def compare(self, move: Move, best: Move) -> Estimate:
        shares, losses = (
            self.worlds.weights / self.worlds.weights.sum(),
            self.values[best] - self.values[move],
        )
        loss = float(losses @ shares)
        error = np.linalg.norm(shares * (losses - loss))
        # A handful of worlds may all agree by luck, so allow for one more that does not.
        return Estimate(move, max(loss, 0.0), float(np.hypot(error, _USUAL_SWING / self.worlds.effective)))

    def contenders(self) -> list[Move]:
        """Lists the best move and those that may be as good, without any that did the same as another."""
        best = self.best()
        close = (
            one for one in (self.compare(move, best) for move in self.values) if one.loss < _DOUBT * one.error
        )
        distinct: dict[bytes, Move] = {}
        for one in sorted(close, key=lambda one: one.loss):
            distinct.setdefault(self.values[one.move].tobytes(), one.move)
        return list(distinct.values())[:_MOST_CONTENDERS]


def estimate(view: RaubView, seed: int) -> list[Estimate]:
    if len(view.legal) == 1:
        return [Estimate(view.legal[0], 0.0, 0.0)]
    rng = np.random.default_rng(abs(seed))
    # Of moves that come to the same, the usual one looks the most sensible.
    usual = heuristics.by_rule(view)
    first = last = _look(view, sorted(view.legal, key=lambda move: move != usual), _FIRST_LOOK, rng)
    if len(running := first.contenders()) > 1:
        last = _look(view, running, _SECOND_LOOK, rng)
    best = last.best()
    others = [(last if move in running else first).compare(move, best) for move in view.legal if move != best]
    return [Estimate(best, 0.0, 0.0), *sorted(others, key=lambda other: other.loss)]


def forecast(view: RaubView, moves: Sequence[Move], seed: int) -> list[Forecast]:
    worlds, whims = _imagine(view, _FORECAST, np.random.default_rng(abs(seed)))
    forecasts = []
    for move in moves:
        playout = Playout(view, worlds, [move], whims, policy.best_cards)
        scores, thrown_in = playout.finish()
        wins = None if view.only_own_points_count else _chances(view, scores, thrown_in).tolist()
        tricks = playout.taken[view.seat]
        forecasts.append(Forecast.of(move, worlds.weights.tolist(), tricks.tolist(), scores.tolist(), wins))
    return forecasts


def _imagine(view: RaubView, number: int, rng: np.random.Generator) -> tuple[RaubWorlds, Reals]:
    worlds = sample(view, rng, number)
    if worlds.effective < _TOO_FEW * number and number < _MOST_WORLDS:
        worlds = sample(view, rng, min(5 * number, _MOST_WORLDS))
    whims = rng.logistic(0, habits.DOUBT, worlds.hands.shape)
    whims[view.seat] = 0
    return worlds, whims


def _look(view: RaubView, moves: Sequence[Move], number: int, rng: np.random.Generator) -> _Look:
    worlds, whims = _imagine(view, number, rng)
    scores, thrown_in = Playout(view, worlds, moves, whims, policy.best_cards).finish()
    own = scores[view.seat].astype(float)
    if view.only_own_points_count:
        values = -own
    else:
        values = _chances(view, scores, thrown_in) / _chance_a_point(view) - _WORTH_OF_SCORE * own
    return _Look(dict(zip(moves, values.reshape(len(moves), -1), strict=True)), worlds)


def _chances(view: RaubView, scores: Counts, thrown_in: Flags) -> Reals:
    totals = np.array(view.standing.totals)[:, None] + scores
    waiting = view.refas if Role.DECLARER in view.roles else view.refas - 1
    chances: Reals = race.chances(totals, thrown_in | (waiting > 0), _next_dealer(view), view.rules)[
        view.seat
    ]
    return chances


def _next_dealer(view: RaubView) -> int:
    return (view.dealer + 1) % view.players


def _chance_a_point(view: RaubView) -> float:
    """Returns what a point adds to the chance of winning, averaged over what a deal may do to the total."""
    totals = np.repeat([[total] for total in view.standing.totals], 2, axis=1)
    totals[view.seat] += (-3, 3)
    better, worse = race.chances(totals, np.array([False]), _next_dealer(view), view.rules)[view.seat]
    return max(float(better - worse) / 6, _LEAST_CHANCE_A_POINT)
