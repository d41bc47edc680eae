"""`strong`: try every move in the same imagined deals, with the networks playing on for everyone.

The work is fixed by the position and the seed, never by a clock.
"""

from typing import NamedTuple

import numpy as np

from bot.computer.advice import Estimate
from bot.computer.rikiki import forehead
from bot.computer.rikiki.knowledge import playing_order, unseen_cards
from bot.computer.rikiki.policy import fitted
from bot.computer.rikiki.tables import Array, Tables, card_numbers
from bot.computer.rikiki.worlds import Worlds, as_seen, imagine
from bot.games.cards import strength, suit_of
from bot.games.moves import Move
from bot.games.rikiki.view import RikikiView
from bot.games.tricks import leading

_FIRST_LOOK = 32
"""Imagined deals in which every move is tried."""
_SECOND_LOOK = 96
"""Fresh ones, for the moves still in the running."""
_MOST_CONTENDERS = 4
_LAST_TRICKS = 3
"""With no more tricks than this left, the deal is played to its end."""
_VALUE_ERROR = 1.0
"""About how many points a difference between the network's values strays from one that is played out."""
_SURE = np.log(0.97)
"""A move that the network favours this much stands: the search would overrule it mostly by chance."""
_HABIT = 0.1
"""The points that a move must gain in the search for each factor of e by which the network disfavours it."""
_DOUBT = 1.5
"""Standard errors by which a move must trail to be dropped."""


class _Trial(NamedTuple):
    points: Array
    """A row for each move and a column for each imagined deal."""
    weights: Array

    def against(self, best: int) -> tuple[Array, Array]:
        """What each move loses to one of them, and the standard error of that."""
        shares, gaps = self.weights / self.weights.sum(), self.points[best] - self.points
        losses = gaps @ shares
        return losses, np.sqrt((gaps - losses[:, None]) ** 2 @ shares**2)


def estimate(view: RikikiView, seed: int) -> list[Estimate]:
    if len(view.legal) == 1:
        return [Estimate(view.legal[0], 0.0, 0.0)]
    if view.forehead:
        return forehead.estimate(view)
    groups = _equals(view)
    losses, errors, order = _compare(view, groups, seed) if len(groups) > 1 else ([0.0], [0.0], [0])
    return [Estimate(move, float(losses[at]), float(errors[at])) for at in order for move in groups[at]]


def decide(view: RikikiView, seed: int) -> Move:
    """The first move of `estimate`, without the work of valuing the others when it is a sure one."""
    if len(view.legal) > 1 and not view.forehead:
        groups = _equals(view)
        log_odds = _instinct(view, groups)
        if log_odds.max() >= _SURE:
            return groups[log_odds.argmax()][0]
    return estimate(view, seed)[0].move


def _equals(view: RikikiView) -> list[list[Move]]:
    """Groups cards of a suit with nothing left between them, since it cannot matter which is played."""
    if view.bidding:
        return [[move] for move in view.legal]
    rivals = unseen_cards(view) + ([leading(view.trick, view.trumps)[1]] if view.trick else [])
    groups: dict[tuple[str, int], list[Move]] = {}
    for move in view.legal:
        card = move.cards[0]
        above = sum(suit_of(rival) == suit_of(card) and strength(rival) > strength(card) for rival in rivals)
        groups.setdefault((suit_of(card), above), []).append(move)
    return list(groups.values())


def _compare(view: RikikiView, groups: list[list[Move]], seed: int) -> tuple[Array, Array, list[int]]:
    # numpy takes no negative seed.
    rng = np.random.default_rng(abs(seed))
    moves = np.array([_number(view, group[0]) for group in groups])
    log_odds = _instinct(view, groups)
    habits = _HABIT * log_odds
    trial = _try(view, imagine(view, _FIRST_LOOK, rng), moves)
    best = int(habits.argmax())
    losses, errors = trial.against(best)
    hopes = habits - habits[best] - losses + _DOUBT * errors
    rivals = [at for at in np.argsort(-hopes, kind="stable") if at != best and hopes[at] > 0]

    if rivals and log_odds[best] < _SURE:
        running = np.array([best, *rivals[: _MOST_CONTENDERS - 1]])
        closer = _try(view, imagine(view, _SECOND_LOOK, rng), moves[running])
        both = _Trial(
            np.hstack([trial.points[running], closer.points]), np.hstack([trial.weights, closer.weights])
        )
        winner = int((habits[running] - both.against(0)[0]).argmax())
        best = int(running[winner])
        losses, errors = trial.against(best)
        losses[running], errors[running] = both.against(winner)
    losses = losses.clip(0)
    if len(view.hand) > _LAST_TRICKS:
        errors = np.hypot(errors, _VALUE_ERROR * (np.arange(len(groups)) != best))
    return losses, errors, sorted(range(len(groups)), key=lambda at: (at != best, losses[at]))


def _number(view: RikikiView, move: Move) -> int:
    return card_numbers(view.trumps)[move.cards[0]] if move.number is None else move.number


def _instinct(view: RikikiView, groups: list[list[Move]]) -> Array:
    """The log of the network's probability for each group of moves."""
    table = as_seen(view)
    if view.bidding:
        log_odds = dict(
            enumerate(fitted().bids(table, playing_order(view).index(view.seat or 0)).log_odds[0])
        )
    else:
        plays = fitted().plays(table)
        log_odds = dict(zip(plays.cards.numbers.tolist(), plays.log_odds, strict=True))
    return np.array(
        [np.logaddexp.reduce([log_odds[_number(view, move)] for move in group]) for group in groups]
    )


def _try(view: RikikiView, worlds: Worlds, moves: Array) -> _Trial:
    count = worlds.tables.count
    tables = worlds.tables.pick(np.tile(np.arange(count), len(moves)))
    if view.bidding:
        _finish_bidding(view, tables, moves.repeat(count))
    else:
        tables.play(moves.repeat(count))
    seat, left = view.seat or 0, len(view.hand)
    points = _value(tables, seat, left - 1) if left > _LAST_TRICKS else _play_out(tables, seat)
    return _Trial(points.reshape(len(moves), count), worlds.weights)


def _finish_bidding(view: RikikiView, tables: Tables, own_bids: Array) -> None:
    for player, seat in enumerate(playing_order(view)):
        if seat == view.seat:
            tables.bids[player] = own_bids
        elif view.bids[seat] is None:
            tables.bids[player] = fitted().bids(tables, player).log_odds.argmax(axis=1)


def _value(tables: Tables, seat: int, tricks_left: int) -> Array:
    """What the network expects the seat to score, on its turn with that many tricks left."""
    values = np.zeros(tables.count, np.float32)
    while tables.tricks_left >= tricks_left:
        is_asked = tables.seats[tables.turn] == seat
        values = np.where(is_asked, _play_a_card(tables), values)
    return values


def _play_out(tables: Tables, seat: int) -> Array:
    while tables.tricks_left > 1:
        _play_a_card(tables)
    tables.play_last_trick()
    points: Array = tables.scores()[seat]
    return points


def _play_a_card(tables: Tables) -> Array:
    """Gives the positions' values to those who moved."""
    plays = fitted().plays(tables)
    tables.play(plays.cards.numbers.take(plays.best()))
    return plays.values
