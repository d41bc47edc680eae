"""Plays many deals in step, on bit masks.

A card is a bit number: 16 times its suit's lane, plus its strength. Trumps, if there are any, take lane 0.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from bot.engine.cards import PACK_52, SUITS, Card, Suit, strength, suit_of

Array = NDArray[Any]

LANE = 16
TRUMPS = 0x1FFF
BIT = np.array([1 << card for card in range(4 * LANE)], np.uint64)
SUIT = np.array([TRUMPS << card // LANE * LANE for card in range(4 * LANE)], np.uint64)
HIGHER = SUIT & ~(BIT | (BIT - 1))
LOWER = SUIT & (BIT - 1)
_HIGHER_OR_TRUMP = HIGHER | (SUIT[0] & ~SUIT)


@cache
def card_numbers(trumps: Suit | None) -> dict[Card, int]:
    lanes = sorted(SUITS, key=lambda suit: suit != trumps)
    return {card: lanes.index(suit_of(card)) * LANE + strength(card) for card in PACK_52}


def lanes(masks: Array) -> Array:
    """Returns the same masks with one more axis, for the four suits."""
    return masks.view(np.uint16).reshape(*masks.shape, 4)


class Duties(Protocol):
    @property
    def must_trump(self) -> bool: ...
    @property
    def must_beat(self) -> bool: ...


RulesT = TypeVar("RulesT", bound=Duties)


@dataclass
class TrickPositions(Generic[RulesT]):
    """The last axis of every array is the position. Where there are two, the first is the player, counted
    from the leader of the trick in hand, so that the same row is to move in every one."""

    rules: RulesT
    has_trumps: bool
    tricks_left: int
    hands: Array
    seats: Array
    bids: Array
    taken: Array
    voids: Array
    """Each player has shown to be out of these suits."""
    hidden: Array
    """These cards have not been face up."""
    led: Array
    """This is the led suit's mask, or 0 before the lead."""
    best: Array
    winner: Array
    turn: int = 0

    @classmethod
    def start(cls, rules: RulesT, has_trumps: bool, hands: Array, hidden: Array) -> Self:
        """The first hand is to lead, and every bid is 0."""
        players, count = hands.shape
        return cls(
            rules,
            has_trumps,
            tricks_left=int(hands[0, 0]).bit_count(),
            hands=hands,
            seats=np.arange(players)[:, None].repeat(count, axis=1),
            bids=np.zeros(hands.shape, np.int8),
            taken=np.zeros(hands.shape, np.int8),
            voids=np.zeros_like(hands),
            hidden=hidden,
            led=np.zeros_like(hidden),
            best=np.zeros(count, np.intp),
            winner=np.zeros(count, np.intp),
        )

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def count(self) -> int:
        return len(self.hidden)

    def pick(self, numbers: Array) -> Self:
        """Copies the positions with these numbers."""
        arrays = {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        copies: dict[str, Any] = {name: value.take(numbers, axis=-1) for name, value in arrays.items()}
        return replace(self, **copies)

    def beaters(self) -> Array:
        """Returns the cards that would take the lead in the trick."""
        if self.turn == 0:
            return self.hidden
        return (_HIGHER_OR_TRUMP if self.has_trumps else HIGHER).take(self.best)

    def legal(self) -> Array:
        hand: Array = self.hands[self.turn]
        if self.turn == 0:
            return hand
        owed = hand & self.led
        if self.has_trumps and self.rules.must_trump:
            owed = np.where(owed, owed, hand & TRUMPS)
        if self.rules.must_beat:
            winners = owed & self.beaters()
            owed = np.where(winners, winners, owed)
        return np.where(owed, owed, hand)

    def play(self, cards: Array) -> None:
        bits, suits = BIT.take(cards), SUIT.take(cards)
        if self.turn == 0:
            self.led, self.best, self.winner = suits, cards, np.zeros_like(cards)
        else:
            lacks = self.led | (TRUMPS & ~suits) if self.has_trumps and self.rules.must_trump else self.led
            self.voids[self.turn] |= lacks * (suits != self.led)
            wins = (bits & self.beaters()) != 0
            self.best = np.where(wins, cards, self.best)
            self.winner = np.where(wins, self.turn, self.winner)
        self.hands[self.turn] ^= bits
        self.hidden = self.hidden ^ bits
        self.turn += 1
        if self.turn == self.players:
            self._gather_trick()

    def play_last_trick(self) -> None:
        while self.tricks_left:
            self.play(np.bitwise_count(self.hands[self.turn] - 1).astype(np.intp))

    def by_seat(self, values: Array) -> Array:
        """Reorders a value for each player from playing order to seat order."""
        ordered = np.empty_like(values)
        np.put_along_axis(ordered, self.seats, values, axis=0)
        return ordered

    def _gather_trick(self) -> None:
        rows = (np.arange(self.players)[:, None] + self.winner) % self.players
        order = rows * self.count + np.arange(self.count)
        self.hands, self.seats, self.bids, self.taken, self.voids = (
            values.take(order) for values in (self.hands, self.seats, self.bids, self.taken, self.voids)
        )
        self.taken[0] += 1
        self.led = np.zeros_like(self.led)
        self.tricks_left -= 1
        self.turn = 0
