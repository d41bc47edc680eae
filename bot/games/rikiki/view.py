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
    """None for a bid not yet made, or still secret from this seat."""
    barred_bid: int | None
    """Under the hook, while the dealer is to bid."""
    forehead: bool
    foreheads: tuple[Card | None, ...]
    """The cards this seat sees on the others' foreheads. A spectator sees none: players spectate too."""
