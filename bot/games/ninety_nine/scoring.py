from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.cards import Hand, Suit
from bot.engine.game import DealResult
from bot.games.ninety_nine.rules import BONUSES, NEXT_TRUMPS, PREMIUMS, NinetyNineRules, is_made


@dataclass(frozen=True, slots=True)
class Premium:
    seat: int
    verb: str

    @property
    def worth(self) -> int:
        return PREMIUMS[self.verb]


@dataclass(frozen=True, slots=True)
class NinetyNineResult(DealResult):
    trumps: Suit | None
    bids: tuple[int, ...]
    premium: Premium | None
    """This is the offer that stood. Nobody learns of the others."""
    aside: tuple[Hand, ...] = ()
    """These are the cards that made the bids, where they are known."""

    @property
    def made(self) -> tuple[bool, ...]:
        return tuple(map(is_made, self.bids, self.tricks))

    def aim(self, seat: int) -> int:
        """Returns the seat's bid, or ten where three diamonds meant that."""
        return self.tricks[seat] if self.made[seat] else self.bids[seat]

    @property
    def next_trumps(self) -> Suit | None:
        return NEXT_TRUMPS[sum(self.made)]


def trumps_after(rules: NinetyNineRules, results: Sequence[NinetyNineResult]) -> Suit | None:
    if results:
        return results[-1].next_trumps
    return "D" if rules.first_trump == "diamonds" else None


def scores(bids: Sequence[int], tricks: Sequence[int], premium: Premium | None) -> tuple[int, ...]:
    made = list(map(is_made, bids, tricks))
    points = [taken + BONUSES[sum(made)] * exact for taken, exact in zip(tricks, made, strict=True)]
    if premium:
        for seat in range(len(points)):
            if (seat == premium.seat) == made[premium.seat]:
                points[seat] += premium.worth
    return tuple(points)
