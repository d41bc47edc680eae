"""The search expects these habits of the others, in many deals at once. They are `normal`'s rules of thumb,
without the finer points in the discard and the lead."""

import numpy as np

from bot.games.raub.computer import heuristics
from bot.games.raub.computer.masks import (
    Counts,
    Flags,
    Masks,
    above,
    count,
    either,
    highest,
    lowest,
    of_ranks,
    only,
    ranks,
    suit,
)
from bot.games.raub.rules import HAND_SIZE

# Other players' judgement of a hand is taken to stray from ours, on a logistic curve of this scale.
DOUBT = 8

_ACES = of_ranks("A")
_SIDE_WORTH = [(of_ranks(rank), np.intp(worth)) for rank, worth in heuristics.SIDE_WORTH.items()]


def _trump_worths() -> Counts:
    """The table's index is the ranks that are out of the deal, then the ranks held, eight bits each."""
    gone, held = np.divmod(np.arange(1 << 16), 1 << 8)
    worths = np.array(heuristics.TRUMP_WORTH)
    cards = [(held >> rank & 1) * worths[np.bitwise_count((255 - gone) >> rank + 1)] for rank in range(8)]
    total: Counts = np.sum(cards, axis=0)
    return total


_TRUMP_WORTHS = _trump_worths()


def worth(hands: Masks, trumps: Masks, gone: Masks) -> Counts:
    total: Counts = _TRUMP_WORTHS.take(ranks(gone & trumps) << 8 | ranks(hands & trumps))
    for cards, each in _SIDE_WORTH:
        total += count(hands & (cards & ~trumps)) * each
    return total


def spare(hands: Masks, trumps: Masks) -> Masks:
    """Returns the cards worth exchanging."""
    return hands & ~(trumps | _ACES)


def cheapest(cards: Masks, trumps: Masks) -> Masks:
    return lowest(either(cards & ~trumps, cards))


def cheapest_few(cards: Masks, trumps: Masks, number: Counts) -> Masks:
    chosen = np.zeros_like(cards)
    for place in range(min(HAND_SIZE, number.max())):
        chosen |= only(cheapest(cards & ~chosen, trumps), place < number)
    return chosen


def lead(hands: Masks, trumps: Masks, gone: Masks) -> Masks:
    held, side = hands & trumps, hands & ~trumps
    top = highest(held)
    draws_trumps = (count(held) > count(side)) | (above(top) & ~gone == 0)
    return either(only(top, draws_trumps), highest(side))


def beating(best: Masks, trumps: Masks) -> Masks:
    return above(best) | only(trumps, best & trumps == 0)


def playable(hands: Masks, led: Masks, beat: Masks, trumps: Masks, must_beat: bool) -> Masks:
    cards = either(hands & suit(led), either(hands & trumps, hands))
    return either(cards & beat, cards) if must_beat else cards


def answer(cards: Masks, led: Masks, beat: Masks, last: Flags) -> Masks:
    """Playable cards are all trumps or all side cards, so the lowest is the cheapest."""
    winners = cards & beat
    return either(highest(only(winners & suit(led), ~last)), lowest(either(winners, cards)))
