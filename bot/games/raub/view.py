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
    """The last turned card is on offer, or made trumps. Those before it were refused."""
    passed: tuple[int, ...]
    """These seats have refused the last turned card."""
    roles: tuple[Role | None, ...]
    exchanged: tuple[int | None, ...]
    stock_size: int
    muss: bool
    robbed: bool
    doubled: bool
    refas: int
    """This many refas still wait, not counting one that doubles this deal."""
    discards: Hand
    """A seat sees only its own discards."""
