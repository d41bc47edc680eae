"""Why one Rikiki move is better than another."""

from bot.engine.cards import Card, suit_of
from bot.engine.forecast import Forecast, Reason
from bot.engine.knowledge import playing_order
from bot.engine.moves import Move
from bot.engine.tricks import leading
from bot.games.rikiki.computer.knowledge import unseen_cards
from bot.games.rikiki.view import RikikiView
from bot.screens.card_facts import CardFacts
from bot.screens.hand_facts import strengths, weakness
from bot.screens.reasons import GameCoach, by_bid
from bot.screens.wording import Wording


class RikikiCoach(GameCoach[RikikiView]):
    least_points = 0.4

    def cards_out(self, view: RikikiView) -> list[Card]:
        return unseen_cards(view)

    def fact(self, words: Wording, view: RikikiView, move: Move, other: Move | None) -> str | None:
        seat, out = view.seat or 0, self.cards_out(view)
        if not view.bidding:
            is_last, needs = len(view.trick) == view.players - 1, (view.bids[seat] or 0) - view.taken[seat]
            facts = CardFacts(words, view, out, is_last, needs)
            return facts.telling(move.cards[0], other.cards[0] if other else None)
        if view.forehead:
            return _on_foreheads(words, view, move)
        return (strengths if move.number else weakness)(words, view.hand, view.trumps, out)

    def call_name(self, words: Wording, view: RikikiView, move: Move, advised: Move) -> str:
        return words.t("a bid of {number}", number=move.number)

    def by_tricks(self, words: Wording, view: RikikiView, reason: Reason, other: str) -> str | None:
        return by_bid(words.t, view.bidding, _made(view, reason.advised), _made(view, reason.other), other)


def _on_foreheads(words: Wording, view: RikikiView, move: Move) -> str | None:
    order = playing_order(view)
    seen = tuple((seat, card) for seat in order if (card := view.foreheads[seat]))
    best = leading(seen, view.trumps)[1]
    if order[0] == view.seat and suit_of(best) != view.trumps:
        return words.t("You lead, and nobody else has a trump.") if move.number else None
    return words.t("Your card wins only if it beats {card}.", card=words.card(best))


def _made(view: RikikiView, forecast: Forecast) -> float:
    assert view.seat is not None
    bid = forecast.move.number if view.bidding else view.bids[view.seat]
    return forecast.exactly(bid or 0)


COACH = RikikiCoach()
