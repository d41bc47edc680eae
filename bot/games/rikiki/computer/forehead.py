"""The forehead deal, solved by trying every card that could be on one's own forehead."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from bot.engine.cards import Card
from bot.engine.computer import Estimate
from bot.engine.forecast import Forecast
from bot.engine.knowledge import playing_order
from bot.engine.moves import Move
from bot.engine.tricks import beats, leading
from bot.games.rikiki.computer import race
from bot.games.rikiki.computer.knowledge import unseen_cards
from bot.games.rikiki.view import RikikiView

_ODD_BID_CHANCE = 0.05


def estimate(view: RikikiView) -> list[Estimate]:
    points = {one.move: _worth(view, one) for one in forecast(view, view.legal)}
    best = max(points.values())
    return sorted((Estimate(move, best - worth, 0.0) for move, worth in points.items()), key=lambda e: e.loss)


def forecast(view: RikikiView, moves: Sequence[Move]) -> list[Forecast]:
    order, unseen, seats = playing_order(view), unseen_cards(view), range(view.players)
    weights, winners, bids = [], [], []
    for own in unseen:
        cards = {seat: view.foreheads[seat] or own for seat in order}
        left = [card for card in unseen if card != own]
        expected = {seat: _expected_bid(view, seat, cards, left) for seat in seats if seat != view.seat}
        heard = {seat: made for seat, made in enumerate(view.bids) if made is not None and seat != view.seat}
        # Whoever has bid in the open was looking at this seat's card.
        weights.append(_ODD_BID_CHANCE ** sum(made != expected[seat] for seat, made in heard.items()))
        winners.append(leading(tuple(cards.items()), view.trumps)[0])
        bids.append(expected | heard)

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


def _expected_bid(view: RikikiView, seat: int, cards: dict[int, Card], unseen: list[Card]) -> int:
    """The best for a player who sees all these cards but their own. They are in playing order."""
    others, could_hold = tuple(play for play in cards.items() if play[0] != seat), (*unseen, cards[seat])
    if seat == next(iter(cards)):
        wins = [not any(beats(other, card, view.trumps) for _, other in others) for card in could_hold]
    else:
        best = leading(others, view.trumps)[1]
        wins = [beats(card, best, view.trumps) for card in could_hold]
    chance, score = fmean(wins), view.rules.score
    return max((0, 1), key=lambda bid: chance * score(bid, 1) + (1 - chance) * score(bid, 0))
