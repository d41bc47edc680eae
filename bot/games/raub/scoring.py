from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.engine.game import DealResult


class Role(StrEnum):
    DECLARER = auto()
    FOLLOWER = auto()
    FOLDED = auto()


_DECLARER = (4, 3, -2, -3, -4)
_FOLLOWER = (2, -1, -2, -3, -4)
_MUSS = (4, -1, -2, -3, -4)


def score(role: Role | None, tricks: int, *, muss: bool = False, doubled: bool = False) -> int:
    """Returns the change to a total; less is better."""
    if role is None or role is Role.FOLDED:
        return 0
    if muss:
        return _MUSS[tricks]
    return (_DECLARER if role is Role.DECLARER else _FOLLOWER)[tricks] * (2 if doubled else 1)


def scores(
    roles: Sequence[Role | None], tricks: Sequence[int], *, muss: bool, doubled: bool
) -> tuple[int, ...]:
    seats = zip(roles, tricks, strict=True)
    return tuple(score(role, taken, muss=muss, doubled=doubled) for role, taken in seats)


def use_refa(waiting: int) -> tuple[bool, int]:
    """Returns whether a deal whose trumps were chosen counts double, and how many refas then wait."""
    return waiting > 0, max(0, waiting - 1)


def is_last_not_folded(roles: Sequence[Role | None]) -> bool:
    """Tells whether one seat is still to be asked, and all the others but the declarer have folded."""
    return roles.count(None) == 1 and Role.FOLLOWER not in roles


@dataclass(frozen=True, slots=True)
class RaubResult(DealResult):
    roles: tuple[Role | None, ...]
    muss: bool
    robbed: bool
    doubled: bool
    refas: int
    """This many refas still wait to double a later deal."""

    @property
    def thrown_in(self) -> bool:
        return Role.DECLARER not in self.roles
