"""`strong` plays the likely moves out in the same imagined deals.

A move is worth the seat's points less the average of the others', so a premium's risk counts, and so does
breaking one. In the daily it is worth the seat's points alone. The work is fixed by the position and the
seed, never by a clock.
"""

from collections.abc import Sequence

import numpy as np

from bot.engine.computer import Estimate
from bot.engine.forecast import Forecast
from bot.engine.knowledge import equal_cards, playing_order
from bot.engine.moves import Move
from bot.engine.search.sampling import Trial
from bot.games.ninety_nine.computer.heuristics import by_rule
from bot.games.ninety_nine.computer.knowledge import unplayed_cards
from bot.games.ninety_nine.computer.normal import instinct, is_freak_hand
from bot.games.ninety_nine.computer.playout import played_out
from bot.games.ninety_nine.computer.policy import fitted
from bot.games.ninety_nine.computer.positions import mask
from bot.games.ninety_nine.computer.worlds import NinetyNineWorlds, imagine
from bot.games.ninety_nine.rules import BID_VERBS, bid_of
from bot.games.ninety_nine.view import NinetyNineView

_CARD_WORLDS = 64
_BID_WORLDS = 96
_FORECAST_WORLDS = 300
_HABIT = 0.6
"""A card must gain this many points in the search for each factor of e by which the network disfavours it."""
_FINALISTS = 5
_VALUE_ERROR = 2.0
"""The network's value of a bid strays from the truth by about this many points."""
_EXPOSURE = {"bid": 0, "declare": 14, "reveal": 40}
"""Play-outs flatter a premium by this many points: nobody in them searches, or looks at an open hand."""


def estimate(view: NinetyNineView, seed: int) -> list[Estimate]:
    # numpy takes no negative seed.
    rng = np.random.default_rng(abs(seed))
    return _bids(view, rng) if view.bidding else _cards(view, rng)


def forecast(view: NinetyNineView, moves: Sequence[Move], seed: int) -> list[Forecast]:
    worlds = imagine(view, _FORECAST_WORLDS, np.random.default_rng(abs(seed)))
    weights, forecasts = worlds.weights, []
    for move in moves:
        end = played_out(view, worlds, [move])
        tricks, lead = end.by_seat(end.taken)[view.seat], np.average(end.leads()[view.seat], weights=weights)
        found = Forecast.of(move, weights.tolist(), tricks.tolist(), end.scores().tolist())
        forecasts.append(found if view.only_own_points_count else found._replace(lead=float(lead)))
    return forecasts


def _try(view: NinetyNineView, worlds: NinetyNineWorlds, moves: Sequence[Move]) -> Trial:
    end = played_out(view, worlds, moves)
    points = end.scores().astype(float) if view.only_own_points_count else end.leads()
    return Trial(points[view.seat].reshape(len(moves), -1), worlds.weights)


def _cards(view: NinetyNineView, rng: np.random.Generator) -> list[Estimate]:
    groups = equal_cards(view, unplayed_cards(view))
    if len(groups) == 1:
        return [Estimate(move, 0.0, 0.0) for move in view.legal]
    worlds = imagine(view, _CARD_WORLDS, rng)
    trial = _try(view, worlds, [group[0] for group in groups])
    best = int((_HABIT * instinct(view, groups) - trial.against(0)[0]).argmax())
    losses, errors = trial.against(best)
    order = sorted(range(len(groups)), key=lambda at: (at != best, losses[at]))
    return [
        Estimate(move, max(0.0, float(losses[at])), float(errors[at])) for at in order for move in groups[at]
    ]


def _bids(view: NinetyNineView, rng: np.random.Generator) -> list[Estimate]:
    """The network values every bid, and play-outs correct the values of the best few."""
    moves, each = list(view.legal), np.arange(len(view.legal))
    aside = np.array([mask(move.cards, view.trumps) for move in moves])
    player = playing_order(view).index(view.seat or 0)
    judged = fitted().bids(mask(view.hand, view.trumps) ^ aside, aside, view.trumps, view.players, player)
    exposure = np.array([_EXPOSURE[move.verb] for move in moves])
    values = judged[each, [BID_VERBS.index(move.verb) for move in moves]] - exposure

    ranked = np.argsort(-values, kind="stable")
    plain = next(at for at in ranked if moves[at].verb == "bid")
    finalists = [plain, *ranked[ranked != plain][: _FINALISTS - 1]]
    # The network has seldom seen a freak hand, which plain counting gets right.
    counted = by_rule(view)
    is_far = all(abs(bid_of(moves[at].cards) - bid_of(counted.cards)) > 1 for at in finalists)
    if is_freak := is_far or is_freak_hand(view):
        finalists += [at for at, move in enumerate(moves) if move.cards == counted.cards]
    trial = _try(view, imagine(view, _BID_WORLDS, rng), [moves[at] for at in finalists])
    losses, noise = trial.against(0)
    trust = 1 if is_freak else _VALUE_ERROR**2 / (_VALUE_ERROR**2 + noise**2)
    values[finalists] += trust * (values[plain] - losses - exposure[finalists] - values[finalists])

    best = max(finalists, key=lambda at: values[at])
    order = sorted(each, key=lambda at: (at != best, -values[at]))
    return [
        Estimate(moves[at], max(0.0, float(values[best] - values[at])), _VALUE_ERROR * float(at != best))
        for at in order
    ]
