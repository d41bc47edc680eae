"""These counts overrule a network, in games where exactly the tricks bid must be taken.

A network has only learned what usually works, so now and then it throws away a bid that was plain to keep.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.engine.cards import Card, Suit, strength, suit_of
from bot.engine.game import View
from bot.engine.moves import Move
from bot.engine.tricks import beats, leading


def sure_tricks(hand: Iterable[Card], rivals: Iterable[Card], trumps: Suit | None) -> int:
    """Counts the trumps that must take a trick, since too few higher ones are out for them to fall under."""
    cards = [(strength(card), 1) for card in hand if suit_of(card) == trumps]
    cards += [(strength(card), -1) for card in rivals if suit_of(card) == trumps]
    most = surplus = 0
    for _, side in sorted(cards, reverse=True):
        surplus += side
        most = max(most, surplus)
    return most


def keeping_the_bid(
    view: View[Any], groups: list[list[Move]], wanted: int, rivals: Sequence[Card]
) -> list[list[Move]]:
    """Drops the groups of cards that plainly give up the bid, unless they all do.

    `wanted` is how many more tricks the bid needs, and `rivals` are the cards that the others may hold.
    """
    if not sure_tricks(view.hand, rivals, view.trumps) <= wanted <= len(view.hand):
        return groups
    return [group for group in groups if not _gives_up(view, group[0].cards[0], wanted, rivals)] or groups


def _gives_up(view: View[Any], card: Card, wanted: int, rivals: Sequence[Card]) -> bool:
    """A card gives up by ducking a trick that the bid cannot spare, or by taking one too many."""
    if not view.trick:
        return False
    kept = [other for other in view.hand if other != card]
    if not beats(card, leading(view.trick, view.trumps)[1], view.trumps):
        return wanted > len(kept)
    # A ruff is counted as a trick, and so is the best card of a suit, since either is seldom trumped over.
    is_last = len(view.trick) == view.players - 1
    is_ruff = suit_of(card) != suit_of(view.trick[0][1])
    is_best = not any(beats(rival, card, None) for rival in rivals)
    return (is_last or is_ruff or is_best) and 1 + sure_tricks(kept, rivals, view.trumps) > wanted
