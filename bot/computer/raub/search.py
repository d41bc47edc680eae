"""`strong`: tries each move in the same imagined deals, and takes the one that most often wins the game."""

from collections.abc import Sequence

import numpy as np

from bot.computer.advice import Estimate
from bot.computer.raub import habits, race, thumb
from bot.computer.raub.masks import Reals
from bot.computer.raub.playout import Playout
from bot.computer.raub.worlds import Worlds, sample
from bot.games.moves import Move
from bot.games.raub.scoring import Role
from bot.games.raub.view import RaubView

_WORLDS = 1000
# Surprising play leaves few worlds that fit, and then it takes more of them.
_TOO_FEW = 100
_MORE_WORLDS = 5000
# Of the sixteen exchanges, only the best few on a first look are tried in every world.
_FIRST_LOOK = 200
_FINALISTS = 4

# What a point adds to the chance of winning is taken to be at least this, so that nothing done in a game
# as good as decided is called costly.
_LEAST_CHANCE_A_POINT = 0.01
# Even then, points are worth having.
_WORTH_OF_SCORE = 0.02
# The points that hang on a decision, in a world where it matters.
_USUAL_SWING = 4


def estimate(view: RaubView, seed: int) -> list[Estimate]:
    if len(view.legal) == 1:
        return [Estimate(view.legal[0], 0.0, 0.0)]
    rng = np.random.default_rng(abs(seed))
    worlds = sample(view, rng, _WORLDS)
    if worlds.effective < _TOO_FEW:
        worlds = sample(view, rng, _MORE_WORLDS)
    whims = rng.logistic(0, habits.DOUBT, worlds.hands.shape)
    whims[view.seat] = 0

    # Of moves that come to the same, the usual one looks the most sensible.
    usual = thumb.normal(view)
    moves = sorted(view.legal, key=lambda move: move != usual)
    values: dict[Move, Reals] = {}
    if len(moves) > _FINALISTS:
        values = _values(view, worlds.first(_FIRST_LOOK), moves, whims[:, :_FIRST_LOOK])
        moves = sorted(moves, key=lambda move: -_mean(values[move], worlds))[:_FINALISTS]
    values |= _values(view, worlds, moves, whims)
    best = max(moves, key=lambda move: _mean(values[move], worlds))
    others = [_compare(move, values[move], values[best], worlds) for move in view.legal if move != best]
    return [Estimate(best, 0.0, 0.0), *sorted(others, key=lambda other: other.loss)]


def _values(view: RaubView, worlds: Worlds, moves: Sequence[Move], whims: Reals) -> dict[Move, Reals]:
    """For each move, the chance of winning the game that it leaves in each world, counted in points."""
    scores, thrown_in = Playout(view, worlds, moves, whims).finish()
    totals = np.array(view.standing.totals)[:, None] + scores
    waiting = view.refas if Role.DECLARER in view.roles else view.refas - 1
    chances = race.chances(totals, thrown_in | (waiting > 0), _next_dealer(view))[view.seat]
    values = chances / _chance_a_point(view) - _WORTH_OF_SCORE * scores[view.seat]
    return dict(zip(moves, values.reshape(len(moves), -1), strict=True))


def _next_dealer(view: RaubView) -> int:
    return (view.dealer + 1) % view.players


def _chance_a_point(view: RaubView) -> float:
    """Averaged over what a deal may do to this seat's total."""
    totals = np.repeat([[total] for total in view.standing.totals], 2, axis=1)
    totals[view.seat] += (-3, 3)
    better, worse = race.chances(totals, np.array([False]), _next_dealer(view))[view.seat]
    return max(float(better - worse) / 6, _LEAST_CHANCE_A_POINT)


def _mean(values: Reals, worlds: Worlds) -> float:
    weights = worlds.weights[: len(values)]
    return float((values * weights).sum() / weights.sum())


def _compare(move: Move, values: Reals, best: Reals, worlds: Worlds) -> Estimate:
    losses = best[: len(values)] - values
    loss = _mean(losses, worlds)
    weights = worlds.weights[: len(values)]
    error = np.sqrt(np.square(weights * (losses - loss)).sum()) / weights.sum()
    # A handful of worlds may all agree by luck, so allow for one more that does not.
    return Estimate(move, max(loss, 0.0), float(np.hypot(error, _USUAL_SWING / worlds.effective)))
