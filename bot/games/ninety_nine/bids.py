"""The bids that a hand can make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

from bot.engine.cards import Hand
from bot.engine.moves import Move
from bot.games.ninety_nine.rules import BID_CARDS, BID_VERBS


@dataclass(frozen=True)
class Bids(Sequence[Move]):
    """A hand has up to 1,680 bids and a panel looks at one, so each is made only when it is asked for."""

    hand: Hand

    def __len__(self) -> int:
        return len(_ways(len(self.hand)))

    def __iter__(self) -> Iterator[Move]:
        choices = list(combinations(sorted(self.hand), BID_CARDS))
        return (Move(verb, cards) for verb in BID_VERBS for cards in choices)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return tuple(self)[index]
        verb, places = _ways(len(self.hand))[index]
        return Move(verb, tuple(map(sorted(self.hand).__getitem__, places)))


@cache
def _ways(cards: int) -> list[tuple[str, tuple[int, ...]]]:
    return [(verb, places) for verb in BID_VERBS for places in combinations(range(cards), BID_CARDS)]
