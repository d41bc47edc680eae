from dataclasses import dataclass
from enum import StrEnum, auto

from bot.engine.cards import Hand
from bot.engine.game import View
from bot.games.raub.rules import RaubRules
from bot.games.raub.scoring import Role


class Phase(StrEnum):
    RAUB = auto()
    ACCEPT = auto()
    TURN_OR_REFA = auto()
    FOLLOW = auto()
    EXCHANGE = auto()
    DISCARD = auto()
    PLAY = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class RaubView(View[RaubRules]):
    phase: Phase
    turned: Hand
    """In order. The last is on offer, or made trumps; those before it were refused."""
    passed: tuple[int, ...]
    """Who has refused the last turned card."""
    roles: tuple[Role | None, ...]
    exchanged: tuple[int | None, ...]
    stock_size: int
    muss: bool
    robbed: bool
    doubled: bool
    refas: int
    """How many still wait, not counting one that doubles this deal."""
    discards: Hand
    """The seat's own."""
