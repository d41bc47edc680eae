"""Why one Ninety-Nine move is better than another."""

from bot.engine.cards import Card, sorted_hand
from bot.engine.forecast import Forecast, Reason
from bot.engine.moves import Move
from bot.games.ninety_nine.computer.knowledge import unplayed_cards
from bot.games.ninety_nine.rules import PREMIUMS, bid_of, is_made
from bot.games.ninety_nine.view import NinetyNineView
from bot.games.ninety_nine.words import bid_number
from bot.screens.card_facts import CardFacts
from bot.screens.hand_facts import kept_instead, strengths, weakness
from bot.screens.reasons import GameCoach, by_bid, percent
from bot.screens.wording import Wording
from bot.text.language import N_

_NAMES = {
    "bid": N_("a bid of {number}"),
    "declare": N_("declaring {number}"),
    "reveal": N_("revealing {number}"),
}
# A figure speaks for a premium only if it is made this often, and against one only if it fails this often.
_OFTEN_MADE = 0.6
_OFTEN_FAILS = 0.3


class NinetyNineCoach(GameCoach[NinetyNineView]):
    least_points = 1.0

    def cards_out(self, view: NinetyNineView) -> list[Card]:
        return unplayed_cards(view)

    def fact(self, words: Wording, view: NinetyNineView, move: Move, other: Move | None) -> str | None:
        seat, out = view.seat or 0, self.cards_out(view)
        if not view.bidding:
            is_last, needs = len(view.trick) == view.players - 1, (view.aim(seat) or 0) - view.taken[seat]
            facts = CardFacts(words, view, out, is_last, needs)
            return facts.telling(move.cards[0], other.cards[0] if other else None)
        if other and (other.verb, bid_of(other.cards)) == (move.verb, bid_of(move.cards)):
            return kept_instead(words, move.cards, other.cards)
        kept = tuple(card for card in view.hand if card not in move.cards)
        return (strengths if bid_of(move.cards) else weakness)(words, kept, view.trumps, out, is_kept=True)

    def call_name(self, words: Wording, view: NinetyNineView, move: Move, advised: Move) -> str:
        t, bid = words.t, bid_of(move.cards)
        name = t(_NAMES[move.verb], number=bid_number(t, bid, view.players))
        if (move.verb, bid) != (advised.verb, bid_of(advised.cards)):
            return name
        return t("{bid} with {cards}", bid=name, cards=words.cards(sorted_hand(move.cards)))

    def by_tricks(self, words: Wording, view: NinetyNineView, reason: Reason, other: str) -> str | None:
        made = _made(view, reason.advised)
        if _premium(reason.advised) > _premium(reason.other) and made >= _OFTEN_MADE:
            return words.t(
                "You would make it {percent} of the time, so showing it pays.", percent=percent(made)
            )
        return by_bid(words.t, view.bidding, made, _made(view, reason.other), other)

    def warning(self, words: Wording, view: NinetyNineView, reason: Reason, other: str) -> str | None:
        """Nobody in a play-out looks at an open hand, so its points flatter a premium."""
        if _premium(reason.other) <= _premium(reason.advised):
            return None
        if (fails := 1 - _made(view, reason.other)) >= _OFTEN_FAILS:
            return words.t("{move} would fail {percent} of the time.", move=other, percent=percent(fails))
        return words.t("{move} would help the others to break your bid.", move=other)


def _premium(forecast: Forecast) -> int:
    return PREMIUMS.get(forecast.move.verb, 0)


def _made(view: NinetyNineView, forecast: Forecast) -> float:
    bid = bid_of(forecast.move.cards if view.bidding else view.aside[view.seat or 0])
    return sum(share for tricks, share in enumerate(forecast.tricks) if is_made(bid, tricks))


COACH = NinetyNineCoach()
