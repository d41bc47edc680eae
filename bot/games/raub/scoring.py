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
