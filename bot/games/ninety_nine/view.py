from dataclasses import dataclass

from bot.engine.cards import Hand
from bot.engine.game import View
from bot.games.ninety_nine.rules import ALL_TRICKS, TRICKS, NinetyNineRules, bid_of
from bot.games.ninety_nine.scoring import Premium


@dataclass(frozen=True, slots=True)
class NinetyNineView(View[NinetyNineRules]):
    bidding: bool
    has_bid: tuple[bool, ...]
    aside: tuple[Hand, ...]
    """A seat's three cards are missing here before its bid, and while they are secret from the viewer."""
    offer: str | None
    """This is the premium that this seat offered, whether or not it stands."""
    premium: Premium | None
    revealed: Hand
    """This is what is left of the hand that lies open."""

    def bid(self, seat: int) -> int | None:
        return bid_of(self.aside[seat]) if self.aside[seat] else None

    def aim(self, seat: int) -> int | None:
        """Returns the tricks that a seat needs in all.

        Three diamonds mean ten while it has taken every trick.
        """
        bid = self.bid(seat)
        is_sweeping = 0 < self.taken[seat] == ALL_TRICKS - self.tricks_left
        return ALL_TRICKS if bid == 0 and is_sweeping else bid

    @property
    def tricks_left(self) -> int:
        return TRICKS[self.players] - len(self.tricks)
