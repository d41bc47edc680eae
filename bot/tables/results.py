"""How a game came out. Once stored, this changes only if the game is voided."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple


class CountsAs(StrEnum):
    RANKED = auto()
    SOLO = auto()
    """One person played against computers."""
    CASUAL = auto()
    """Several people played a game too short to rank."""
    LONE = auto()
    """One member played with real cards, against people known only by name."""


class Placing(NamedTuple):
    is_person: bool
    total: int
    place: int
    """Places count from 1, among all seats. Ties share a place, and all who quit share the last."""
    quit: bool

    @property
    def won(self) -> bool:
        return self.place == 1 and not self.quit


@dataclass(frozen=True, slots=True)
class Result:
    placings: tuple[Placing, ...]
    """The placings are in seat order."""
    counted: bool
    """It is false for a game ended too early to count for anybody."""
    ranked: bool
    is_void: bool = False
    has_real_cards: bool = False
    """Such a game has no record, and a person known only by name has a placing like a computer's."""

    @property
    def counts_as(self) -> CountsAs | None:
        if not self.counted:
            return None
        if self.ranked:
            return CountsAs.RANKED
        if sum(one.is_person for one in self.placings) != 1:
            return CountsAs.CASUAL
        return CountsAs.LONE if self.has_real_cards else CountsAs.SOLO

    def league_points(self, seat: int) -> float:
        """Returns 1 for each person this seat finished ahead of, and a half for each tie.

        Quitting earns none.
        """
        own = self.placings[seat]
        if own.quit or not (self.ranked and own.is_person):
            return 0
        rivals = [other.place for at, other in enumerate(self.placings) if other.is_person and at != seat]
        return sum(1 if own.place < place else 0.5 for place in rivals if own.place <= place)
