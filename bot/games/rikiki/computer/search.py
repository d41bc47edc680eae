"""`strong` tries every move in the same imagined deals, with the networks playing on for everyone.

The work is fixed by the position and the seed, never by a clock.
"""

from collections.abc import Sequence

import numpy as np

from bot.engine.computer import Estimate
from bot.engine.forecast import Forecast
from bot.engine.moves import Move
from bot.engine.search.positions import Array
from bot.engine.search.sampling import Trial
from bot.games.rikiki.computer import forehead, race
from bot.games.rikiki.computer.normal import equal_moves, instinct
from bot.games.rikiki.computer.playout import after, play_out, value
from bot.games.rikiki.computer.worlds import RikikiWorlds, imagine
from bot.games.rikiki.view import RikikiView

_FIRST_LOOK = 32
"""Every move is tried in this many imagined deals."""
_SECOND_LOOK = 96
"""The moves still in the running are tried in this many fresh ones."""
_FORECAST = 400
"""A reason that the coach gives rests on this many imagined deals."""
_MOST_CONTENDERS = 4
_LAST_TRICKS = 3
"""With no more tricks than this left, the deal is played to its end."""
_VALUE_ERROR = 1.0
"""A difference between the network's values strays from one that is played out by about this many points."""
_SURE = np.log(0.97)
"""A move that the network favours this much stands: the search would overrule it mostly by chance."""
_HABIT = 0.1
"""A move must gain this many points in the search for each factor of e by which the network disfavours it."""
_DOUBT = 1.5
"""A move is dropped if it trails by this many standard errors."""


def estimate(view: RikikiView, seed: int) -> list[Estimate]:
    if len(view.legal) == 1:
        return [Estimate(view.legal[0], 0.0, 0.0)]
    if view.forehead:
        return forehead.estimate(view)
    groups = equal_moves(view)
    losses, errors, order = _compare(view, groups, seed) if len(groups) > 1 else ([0.0], [0.0], [0])
    return [Estimate(move, float(losses[at]), float(errors[at])) for at in order for move in groups[at]]


def forecast(view: RikikiView, moves: Sequence[Move], seed: int) -> list[Forecast]:
    if view.forehead:
        return forehead.forecast(view, moves)
    worlds = imagine(view, _FORECAST, np.random.default_rng(abs(seed)))
    forecasts = []
    for move in moves:
        positions = after(view, worlds, [move])
        scores = play_out(positions)
        tricks = positions.by_seat(positions.taken)[view.seat]
        wins = race.chances(view, scores).tolist() if race.is_on(view) else None
        forecasts.append(Forecast.of(move, worlds.weights.tolist(), tricks.tolist(), scores.tolist(), wins))
    return forecasts


def is_sure(view: RikikiView, log_odds: Array) -> bool:
    """The networks know only the deal's points, so with the game at stake they are never sure."""
    return bool(log_odds.max() >= _SURE) and not race.is_on(view)


def _compare(view: RikikiView, groups: list[list[Move]], seed: int) -> tuple[Array, Array, list[int]]:
    # numpy takes no negative seed.
    rng = np.random.default_rng(abs(seed))
    moves = [group[0] for group in groups]
    log_odds = instinct(view, groups)
    habits = _HABIT * log_odds
    trial = _try(view, imagine(view, _FIRST_LOOK, rng), moves)
    best = int(habits.argmax())
    losses, errors = trial.against(best)
    hopes = habits - habits[best] - losses + _DOUBT * errors
    rivals = [at for at in np.argsort(-hopes, kind="stable") if at != best and hopes[at] > 0]

    if rivals and not is_sure(view, log_odds):
        running = np.array([best, *rivals[: _MOST_CONTENDERS - 1]])
        closer = _try(view, imagine(view, _SECOND_LOOK, rng), [moves[at] for at in running])
        both = Trial(
            np.hstack([trial.points[running], closer.points]), np.hstack([trial.weights, closer.weights])
        )
        winner = int((habits[running] - both.against(0)[0]).argmax())
        best = int(running[winner])
        losses, errors = trial.against(best)
        losses[running], errors[running] = both.against(winner)
    losses = losses.clip(0)
    if len(view.hand) > _LAST_TRICKS and not race.is_on(view):
        errors = np.hypot(errors, _VALUE_ERROR * (np.arange(len(groups)) != best))
    return losses, errors, sorted(range(len(groups)), key=lambda at: (at != best, losses[at]))


def _try(view: RikikiView, worlds: RikikiWorlds, moves: Sequence[Move]) -> Trial:
    positions, seat, left = after(view, worlds, moves), view.seat or 0, len(view.hand)
    if race.is_on(view):
        scores = play_out(positions)
        points = race.worth(race.chances(view, scores), scores[seat])
    elif left > _LAST_TRICKS:
        points = value(positions, seat, left - 1)
    else:
        points = play_out(positions)[seat]
    return Trial(points.reshape(len(moves), -1), worlds.weights)
