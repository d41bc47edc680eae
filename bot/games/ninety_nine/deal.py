"""One deal of Ninety-Nine: everyone lays three cards aside, then the play."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import Hand, Suit, sorted_hand
from bot.engine.game import Standing
from bot.engine.moves import Event, Fault, IllegalMove, Move
from bot.engine.tricks import TrickPlay
from bot.games.ninety_nine.bids import Bids
from bot.games.ninety_nine.rules import (
    BID_CARDS,
    BID_VERBS,
    PREMIUMS,
    NinetyNineFault,
    NinetyNineRules,
    bid_of,
)
from bot.games.ninety_nine.scoring import NinetyNineResult, Premium, scores
from bot.games.ninety_nine.view import NinetyNineView


class NinetyNineDeal(NamedTuple):
    rules: NinetyNineRules
    dealer: int
    trumps: Suit | None
    hands: tuple[Hand, ...]
    """The hands stay as dealt, since a bid can be changed until the last is in. `play` has what is left."""
    aside: tuple[Hand, ...]
    offers: tuple[str | None, ...]
    premium: Premium | None = None
    play: TrickPlay | None = None
    events: tuple[Event, ...] = ()

    def to_move(self) -> tuple[int, ...]:
        if self.play:
            return () if self.play.over else (self.play.turn,)
        return tuple(seat for seat in self._from_eldest() if not self.aside[seat])

    def legal(self, seat: int) -> Sequence[Move]:
        return self.play.legal() if self.play else Bids(self.hands[seat])

    def forced(self) -> Move | None:
        return self.play.forced() if self.play else None

    def revisable(self) -> tuple[int, ...]:
        return () if self.play else tuple(seat for seat, cards in enumerate(self.aside) if cards)

    def apply(self, seat: int, move: Move) -> "NinetyNineDeal":
        if self.play is None:
            deal = self._bid(seat, move)
            return deal._start_play() if all(deal.aside) else deal
        play, events = self.play.apply(move)
        return self._replace(play=play, events=self.events + events)

    def result(self) -> NinetyNineResult | None:
        if not (self.play and self.play.over):
            return None
        bids, tricks = tuple(map(bid_of, self.aside)), self.play.taken()
        points = scores(bids, tricks, self.premium)
        return NinetyNineResult(self.dealer, tricks, points, self.trumps, bids, self.premium, self.aside)

    def view(self, seat: int | None, standing: Standing) -> NinetyNineView:
        play, premium, to_move = self.play, self.premium, self.to_move()
        hands = (play or self).hands
        shown = range(len(hands)) if play and play.over else (seat, premium and premium.seat)
        return NinetyNineView(
            game="ninety_nine",
            rules=self.rules,
            standing=standing,
            seat=seat,
            dealer=self.dealer,
            hand=() if seat is None else hands[seat],
            trumps=self.trumps,
            to_move=to_move,
            legal=self.legal(seat) if seat is not None and seat in to_move else (),
            duty=play.duty() if play and seat in to_move else None,
            trick=play.current if play else (),
            tricks=play.tricks if play else (),
            taken=play.taken() if play else (0,) * len(hands),
            events=self.events,
            bidding=play is None,
            has_bid=tuple(map(bool, self.aside)),
            aside=tuple([cards if by in shown else () for by, cards in enumerate(self.aside)]),
            offer=None if seat is None else self.offers[seat],
            premium=premium,
            revealed=hands[premium.seat] if premium and premium.verb == "reveal" else (),
        )

    def _from_eldest(self) -> list[int]:
        players = len(self.hands)
        return [(self.dealer + step) % players for step in range(1, players + 1)]

    def _bid(self, seat: int, move: Move) -> "NinetyNineDeal":
        if move.verb not in BID_VERBS:
            raise IllegalMove(Fault.WRONG_PHASE)
        if not len(move.cards) == len(set(move.cards)) == BID_CARDS:
            raise IllegalMove(NinetyNineFault.NOT_THREE_CARDS)
        if not set(move.cards) <= set(self.hands[seat]):
            raise IllegalMove(Fault.CARD_NOT_HELD)
        aside, offers = list(self.aside), list(self.offers)
        aside[seat] = sorted_hand(move.cards)
        offers[seat] = move.verb if move.verb in PREMIUMS else None
        # To the table, an offer is a bid like any other.
        events = (*self.events, Event("bid", seat))
        return self._replace(aside=tuple(aside), offers=tuple(offers), events=events)

    def _start_play(self) -> "NinetyNineDeal":
        order, rules = self._from_eldest(), self.rules
        offered = [Premium(seat, verb) for seat in order if (verb := self.offers[seat])]
        premium = max(offered, key=lambda offer: offer.worth, default=None)
        shown = [Event(premium.verb, premium.seat, is_move=False)] if premium else []
        seats = tuple(range(len(order)))
        kept = tuple(
            tuple(card for card in self.hands[seat] if card not in self.aside[seat]) for seat in seats
        )
        play = TrickPlay(kept, seats, self.trumps, rules.must_trump, rules.must_beat, order[0])
        return self._replace(premium=premium, play=play, events=(*self.events, *shown))
