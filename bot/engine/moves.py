"""What a player does, what the others see of it, and why it may be refused."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from bot.engine.cards import Card, Suit
from bot.engine.house_rules import N_


class Move(NamedTuple):
    verb: str
    cards: tuple[Card, ...] = ()
    """The cards are in ASCII order, so that equal moves compare equal."""
    number: int | None = None

    def __str__(self) -> str:
        if self.number is not None:
            return f"{self.verb} {self.number}"
        return " ".join((self.verb, *self.cards))


class Verb(NamedTuple):
    """Describes what follows a move's first word."""

    cards: range = range(1)
    """The move may name any number of cards in this range."""
    number: bool = False


ONE_CARD = Verb(cards=range(1, 2))


@cache
def play(card: Card) -> Move:
    return Move("play", (card,))


class Event(NamedTuple):
    """An event is what the whole table saw: the public side of a move, or what followed from one."""

    kind: str
    seat: int | None = None
    card: Card | None = None
    number: int | None = None
    is_move: bool = True
    """It is false if it names a seat that did not choose it, such as the winner of a `trick`."""


class Fault(StrEnum):
    """Says why a move is illegal in any game. A game has an enum of its own for the rest."""

    NO_DEAL = N_("No deal is being played.")
    NOT_YOUR_TURN = N_("It is not your turn.")
    WRONG_PHASE = N_("That move does not belong to this part of the deal.")
    CARD_NOT_HELD = N_("That card is not in your hand.")
    MUST_FOLLOW_SUIT = N_("You must play the suit led: {suit}.")
    MUST_TRUMP = N_("You lack the suit led, so you must trump: {suit}.")
    MUST_BEAT = N_("You must beat the best card so far, in this suit: {suit}.")
    STOCK_NOT_RECORDED = N_("The record's stock stops before a card that is needed here.")


class IllegalMove(Exception):
    def __init__(self, fault: StrEnum, suit: Suit | None = None, number: int | None = None) -> None:
        super().__init__(fault, suit, number)
        self.fault = fault
        self.suit = suit
        self.number = number
