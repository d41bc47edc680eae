"""One deal of Rikiki: the bids, then the play."""

from typing import NamedTuple

from bot.engine.cards import Card, Hand, Suit, suit_of
from bot.engine.game import Standing
from bot.engine.moves import Event, Fault, IllegalMove, Move
from bot.engine.tricks import TrickPlay
from bot.games.rikiki.rules import RikikiFault, RikikiRules, bid
from bot.games.rikiki.view import RikikiResult, RikikiView


class RikikiDeal(NamedTuple):
    rules: RikikiRules
    dealer: int
    hands: tuple[Hand, ...]
    """The hands stay as dealt. Once play starts, `play` has what is left."""
    turned: Card | None
    forehead: bool
    bids: tuple[int | None, ...]
    play: TrickPlay | None = None
    events: tuple[Event, ...] = ()

    @classmethod
    def start(
        cls, rules: RikikiRules, dealer: int, hands: tuple[Hand, ...], stock: Hand, is_first: bool
    ) -> "RikikiDeal":
        players, size = len(hands), len(hands[0])
        has_trumps = rules.has_trumps(players, size)
        if has_trumps and not stock:
            raise IllegalMove(Fault.STOCK_NOT_RECORDED)
        forehead = rules.is_on_the_forehead(size, is_first)
        return cls(rules, dealer, hands, stock[0] if has_trumps else None, forehead, (None,) * players)

    @property
    def hand_size(self) -> int:
        return len(self.hands[0])

    @property
    def trumps(self) -> Suit | None:
        return suit_of(self.turned) if self.turned else None

    def to_move(self) -> tuple[int, ...]:
        if self.play:
            return () if self.play.over else (self.play.turn,)
        players = len(self.hands)
        from_eldest = ((self.dealer + step) % players for step in range(1, players + 1))
        waiting = tuple(seat for seat in from_eldest if self.bids[seat] is None)
        return waiting if self.rules.bidding == "secret" else waiting[:1]

    def legal(self, seat: int) -> tuple[Move, ...]:
        if self.play:
            return self.play.legal()
        barred = self._barred_bid()
        return tuple(bid(tricks) for tricks in range(self.hand_size + 1) if tricks != barred)

    def forced(self) -> Move | None:
        if self.play:
            return self.play.forced()
        bids = self.legal(self.dealer)
        return bids[0] if len(bids) == 1 else None

    def revisable(self) -> tuple[int, ...]:
        if self.play or self.rules.bidding != "secret":
            return ()
        return tuple([seat for seat, made in enumerate(self.bids) if made is not None])

    def apply(self, seat: int, move: Move) -> "RikikiDeal":
        if self.play is None:
            return self._bid(seat, move)
        play, events = self.play.apply(move)
        return RikikiDeal(*self[:6], play, self.events + events)

    def result(self) -> RikikiResult | None:
        if not (self.play and self.play.over):
            return None
        tricks = self.play.taken()
        bids = tuple(made for made in self.bids if made is not None)
        scores = tuple(map(self.rules.score, bids, tricks))
        return RikikiResult(self.dealer, tricks, scores, self.hand_size, bids)

    def view(self, seat: int | None, standing: Standing) -> RikikiView:
        play, to_move = self.play, self.to_move()
        hands = (play or self).hands
        bids_are_open = play is not None or self.rules.bidding != "secret"
        can_choose = seat in to_move and not (play and self.forehead)
        sees_foreheads = self.forehead and seat is not None
        return RikikiView(
            game="rikiki",
            rules=self.rules,
            standing=standing,
            seat=seat,
            dealer=self.dealer,
            hand=() if seat is None or self.forehead else hands[seat],
            trumps=self.trumps,
            to_move=to_move,
            legal=self.legal(seat) if seat is not None and can_choose else (),
            duty=play.duty() if play and can_choose else None,
            trick=play.current if play else (),
            tricks=play.tricks if play else (),
            taken=play.taken() if play else (0,) * len(hands),
            events=self.events,
            hand_size=self.hand_size,
            turned=self.turned,
            bidding=play is None,
            has_bid=tuple([made is not None for made in self.bids]),
            bids=tuple([made if bids_are_open or by == seat else None for by, made in enumerate(self.bids)]),
            barred_bid=self._barred_bid(),
            forehead=self.forehead,
            foreheads=tuple(
                [hand[0] if sees_foreheads and hand and by != seat else None for by, hand in enumerate(hands)]
            ),
        )

    def _barred_bid(self) -> int | None:
        return self.rules.barred_bid(self.hand_size, self.bids)

    def _bid(self, seat: int, move: Move) -> "RikikiDeal":
        if move.verb != "bid" or move.number is None or move.cards:
            raise IllegalMove(Fault.WRONG_PHASE)
        if not 0 <= move.number <= self.hand_size:
            raise IllegalMove(RikikiFault.BID_OUT_OF_RANGE, number=self.hand_size)
        if move.number == self._barred_bid():
            raise IllegalMove(RikikiFault.BID_BARRED, number=move.number)

        bids = (*self.bids[:seat], move.number, *self.bids[seat + 1 :])
        shown = None if self.rules.bidding == "secret" else move.number
        events = (*self.events, Event("bid", seat, number=shown))
        if None in bids:
            return self._replace(bids=bids, events=events)
        seats = tuple(range(len(bids)))
        eldest = (self.dealer + 1) % len(bids)
        play = TrickPlay(self.hands, seats, self.trumps, self.rules.must_trump, self.rules.must_beat, eldest)
        return self._replace(bids=bids, play=play, events=(*events, Event("rikiki")))
