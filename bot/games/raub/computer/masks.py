"""A set of cards is a 32-bit mask, in an array with one entry for each imagined deal.

A card is bit 4 × rank + suit. So a lower bit is never a higher rank, and multiplying a card by a row of
ones in hexadecimal gives the cards of its suit.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from bot.engine.cards import PACK_32, SUITS, Card, rank_of, strength, suit_of

Masks = NDArray[np.uint32]
Flags = NDArray[np.bool_]
Counts = NDArray[np.intp]
Reals = NDArray[np.float64]

BIT = {card: 1 << 4 * (strength(card) - strength("7C")) + SUITS.index(suit_of(card)) for card in PACK_32}
CLUBS = 0x11111111
_FLOAT_EXPONENT = 0x7F800000
_SQUEEZES = np.array([(2, 0x33333333), (1, CLUBS), (3, 0x03030303), (6, 0x000F000F), (12, 0xFF)], np.uint32)


def mask(cards: Iterable[Card]) -> Masks:
    """The array has one entry, which numpy spreads over any number of deals."""
    return np.array([sum(BIT[card] for card in set(cards))], np.uint32)


def of_ranks(ranks: str) -> Masks:
    return mask(card for card in PACK_32 if rank_of(card) in ranks)


def count(cards: Masks) -> NDArray[np.uint8]:
    return np.bitwise_count(cards)


def only(cards: Masks, where: Flags) -> Masks:
    """Empties the masks where the flag is off, several times faster than np.where would."""
    return np.multiply(cards, where, dtype=np.uint32)


def either(wanted: Masks, otherwise: Masks) -> Masks:
    return wanted | only(otherwise, wanted == 0)


def lowest(cards: Masks) -> Masks:
    return cards & -cards


def highest(cards: Masks) -> Masks:
    """Drops a float's mantissa. That is exact for a hand, which has too few bits to round up."""
    return (cards.astype(np.float32).view(np.uint32) & _FLOAT_EXPONENT).view(np.float32).astype(np.uint32)


def suit(card: Masks) -> Masks:
    return (card * CLUBS >> 28) * CLUBS


def above(card: Masks) -> Masks:
    """Returns the higher cards of the same suit."""
    return card * (CLUBS - 1)


def ranks(cards: Masks) -> Masks:
    """Packs cards of one suit into eight bits, with the seven as the lowest bit."""
    for shift, kept in _SQUEEZES:
        cards = (cards | cards >> shift) & kept
    return cards
