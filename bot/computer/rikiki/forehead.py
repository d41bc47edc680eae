"""The forehead deal, solved by trying every card that could be on one's own forehead."""

from bot.computer.advice import Estimate
from bot.computer.rikiki.knowledge import playing_order, unseen_cards
from bot.games.cards import Card
from bot.games.rikiki.view import RikikiView
from bot.games.tricks import leading

_ODD_BID_CHANCE = 0.05


def estimate(view: RikikiView) -> list[Estimate]:
    order, unseen = playing_order(view), unseen_cards(view)
    winning = total = 0.0
    for own in unseen:
        cards = {seat: view.foreheads[seat] or own for seat in order}
        weight = 1.0
        # Whoever has bid in the open was looking at this seat's card.
        for seat, made in enumerate(view.bids):
            if made is not None:
                could_hold = [card for card in (*unseen, cards[seat]) if card != own]
                wins = sum(_wins(view, seat, cards | {seat: card}) for card in could_hold)
                weight *= 1 if made == _best_bid(view, wins / len(could_hold)) else _ODD_BID_CHANCE
        winning += weight * _wins(view, view.seat, cards)
        total += weight

    points = {move: _points(view, move.number or 0, winning / total) for move in view.legal}
    best = max(points.values())
    return sorted((Estimate(move, best - worth, 0.0) for move, worth in points.items()), key=lambda e: e.loss)


def _wins(view: RikikiView, seat: int | None, cards: dict[int, Card]) -> bool:
    return leading(tuple(cards.items()), view.trumps)[0] == seat


def _points(view: RikikiView, bid: int, chance: float) -> float:
    return chance * view.rules.score(bid, 1) + (1 - chance) * view.rules.score(bid, 0)


def _best_bid(view: RikikiView, chance: float) -> int:
    return max((0, 1), key=lambda bid: _points(view, bid, chance))
