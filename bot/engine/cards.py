"""Cards are their record codes: a rank, then a suit, as in "TH"."""

from collections.abc import Iterable

Card = str
Suit = str
Hand = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "CDHS"

# The order is part of the shuffle method: changing it would change every seeded deal.
PACK_52: Hand = tuple(rank + suit for suit in SUITS for rank in RANKS)
PACK_32: Hand = tuple(card for card in PACK_52 if card[0] not in "23456")

_STRENGTH = {card: RANKS.index(card[0]) for card in PACK_52}
_PLACE_IN_HAND = {card: ("SHCD".index(card[1]), -_STRENGTH[card]) for card in PACK_52}


def rank_of(card: Card) -> str:
    return card[0]


def suit_of(card: Card) -> Suit:
    return card[1]


def strength(card: Card) -> int:
    """Ranks a card from 0 for a two to 12 for an ace."""
    return _STRENGTH[card]


def sorted_hand(cards: Iterable[Card]) -> Hand:
    """Sorts cards as people hold them: suits in alternating colours, high cards first."""
    return tuple(sorted(cards, key=_PLACE_IN_HAND.__getitem__))
