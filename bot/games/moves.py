"""What a player does, what the others see of it, and why it may be refused."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.games.cards import Card, Suit


class Move(NamedTuple):
    verb: str
    cards: tuple[Card, ...] = ()
    """In ASCII order, so that equal moves compare equal."""
    number: int | None = None

    def __str__(self) -> str:
        if self.number is not None:
            return f"{self.verb} {self.number}"
        return " ".join((self.verb, *self.cards))


def play(card: Card) -> Move:
    return Move("play", (card,))


def bid(tricks: int) -> Move:
    return Move("bid", number=tricks)


class Event(NamedTuple):
    """Something the whole table saw: the public side of a move, or what followed from one.

    A move's event has the move's verb as its kind. The other kinds are `trick` (the seat took it),
    `turned` (a card), `muss`, `thrown_in` and `rikiki` (secret bids were shown).
    """

    kind: str
    seat: int | None = None
    card: Card | None = None
    number: int | None = None


class Fault(StrEnum):
    NO_DEAL = auto()
    NOT_YOUR_TURN = auto()
    WRONG_PHASE = auto()
    CARD_NOT_HELD = auto()
    MUST_FOLLOW_SUIT = auto()
    MUST_TRUMP = auto()
    MUST_BEAT = auto()
    BID_OUT_OF_RANGE = auto()
    BID_BARRED = auto()
    CANNOT_FOLD = auto()
    STOCK_TOO_SMALL = auto()
    STOCK_NOT_RECORDED = auto()


class IllegalMove(Exception):
    def __init__(self, fault: Fault, suit: Suit | None = None, number: int | None = None) -> None:
        super().__init__(fault, suit, number)
        self.fault = fault
        self.suit = suit
        self.number = number
