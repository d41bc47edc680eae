from dataclasses import dataclass

from bot.engine.cards import Card
from bot.engine.game import DealResult, View
from bot.games.rikiki.rules import RikikiRules


@dataclass(frozen=True, slots=True)
class RikikiResult(DealResult):
    hand_size: int
    bids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class RikikiView(View[RikikiRules]):
    hand_size: int
    turned: Card | None
    bidding: bool
    has_bid: tuple[bool, ...]
    bids: tuple[int | None, ...]
    """A bid is None until it is made, and while it is secret from this seat."""
    barred_bid: int | None
    """Under the hook rule, the dealer may not bid this number. It is set only on the dealer's turn."""
    forehead: bool
    foreheads: tuple[Card | None, ...]
    """These are the cards this seat sees on the others' foreheads.

    A spectator sees none: players spectate too.
    """
