"""Solves the forehead deal by trying every card that could be on one's own forehead."""

from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from bot.engine.cards import PACK_52, Card, Suit
from bot.engine.computer import Estimate
from bot.engine.forecast import Forecast
from bot.engine.knowledge import playing_order
from bot.engine.moves import Move
from bot.engine.tricks import Plays, beats, leading
from bot.games.rikiki.computer import race
from bot.games.rikiki.computer.knowledge import unseen_cards
from bot.games.rikiki.view import RikikiView

_ODD_BID_CHANCE = 0.05
# Sets of cards are bit masks here, which keeps `normal` instant at a table of seven with open bids.
_BIT = {card: 1 << at for at, card in enumerate(PACK_52)}


class _Foreheads(NamedTuple):
    plays: Plays
    stock: int


def estimate(view: RikikiView) -> list[Estimate]:
    points = {one.move: _worth(view, one) for one in forecast(view, view.legal)}
    best = max(points.values())
    return sorted((Estimate(move, best - worth, 0.0) for move, worth in points.items()), key=lambda e: e.loss)


def best_bid(view: RikikiView) -> Move:
    """Returns the bid that scores most in this deal, whatever the totals."""
    seat, score = view.seat or 0, view.rules.score
    weights, winners = _weigh(view, _tables(view))
    chance = fmean([winner == seat for winner in winners], weights)
    return max(view.legal, key=lambda move: _points(score, move.number or 0, chance))


def forecast(view: RikikiView, moves: Sequence[Move]) -> list[Forecast]:
    tables, seats = _tables(view), range(view.players)
    weights, winners = _weigh(view, tables)
    silent = [seat for seat in seats if seat != view.seat and view.bids[seat] is None]
    bids = [{seat: _expected_bid(view, seat, table) for seat in silent} | _heard(view) for table in tables]

    forecasts = []
    for move in moves:
        scores = [
            [
                view.rules.score(others.get(seat, move.number or 0), int(winner == seat))
                for others, winner in zip(bids, winners, strict=True)
            ]
            for seat in seats
        ]
        wins = race.chances(view, np.array(scores)).tolist() if race.is_on(view) else None
        tricks = [int(winner == view.seat) for winner in winners]
        forecasts.append(Forecast.of(move, weights, tricks, scores, wins))
    return forecasts


def _worth(view: RikikiView, forecast: Forecast) -> float:
    points = forecast.scores[view.seat or 0]
    return points if forecast.wins is None else race.worth(forecast.wins, points)


def _tables(view: RikikiView) -> list[_Foreheads]:
    """Lists every way that the foreheads could look, one for each card that the seat may hold."""
    order, unseen = playing_order(view), unseen_cards(view)
    every = sum(_BIT[card] for card in unseen)
    return [
        _Foreheads(tuple([(seat, view.foreheads[seat] or own) for seat in order]), every ^ _BIT[own])
        for own in unseen
    ]


def _heard(view: RikikiView) -> dict[int, int]:
    return {seat: made for seat, made in enumerate(view.bids) if made is not None and seat != view.seat}


def _weigh(view: RikikiView, tables: list[_Foreheads]) -> tuple[list[float], list[int]]:
    """Returns how likely each table is, and who takes its trick."""
    # Whoever has bid in the open was looking at this seat's card.
    heard = _heard(view).items()
    odd_bids = [sum(made != _expected_bid(view, seat, table) for seat, made in heard) for table in tables]
    return [_ODD_BID_CHANCE**odd for odd in odd_bids], [leading(one.plays, view.trumps)[0] for one in tables]


def _expected_bid(view: RikikiView, seat: int, table: _Foreheads) -> int:
    """Returns the best bid for that seat, which sees every card on the table but its own."""
    could_hold = winning = table.stock | _BIT[dict(table.plays)[seat]]
    others = tuple([play for play in table.plays if play[0] != seat])
    if seat == table.plays[0][0]:
        for _, other in others:
            winning &= ~_beaten_by(other, view.trumps)
    else:
        winning &= _beating(leading(others, view.trumps)[1], view.trumps)
    chance, score = winning.bit_count() / could_hold.bit_count(), view.rules.score
    return int(_points(score, 1, chance) > _points(score, 0, chance))


def _points(score: Callable[[int, int], int], bid: int, chance: float) -> float:
    return chance * score(bid, 1) + (1 - chance) * score(bid, 0)


@cache
def _beating(best: Card, trumps: Suit | None) -> int:
    return sum(bit for card, bit in _BIT.items() if beats(card, best, trumps))


@cache
def _beaten_by(card: Card, trumps: Suit | None) -> int:
    return sum(bit for led, bit in _BIT.items() if beats(card, led, trumps))
