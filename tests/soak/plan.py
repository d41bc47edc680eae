"""What a soak is made of."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.games.registry import GAMES
from tests.loopback.faults import Fault

# Rules that end a game sooner. A game that is not listed is played by its usual ones.
_BRIEF: dict[str, dict[str, str | int]] = {"raub": {"start": 5}, "rikiki": {"max_cards": 3}}


class TableKind(NamedTuple):
    game: str
    options: dict[str, str | int]
    people: int
    computers: int = 0
    by_dm: int = 0
    """How many of the people get their hand that way."""
    is_strong: bool = False


class NightKind(NamedTuple):
    games: tuple[str, ...]
    """One night after another."""
    people: int
    """The last of them comes late."""
    rounds: int


def _brief(game: str, **options: str | int) -> dict[str, str | int]:
    return _BRIEF.get(game, {}) | options


# On the slow clock every turn brings a ping at once.
_TABLES = (
    *(TableKind(game, _brief(game, clock="slow"), people=3, by_dm=1) for game in GAMES),
    *(TableKind(game, _brief(game), people=2, computers=1) for game in GAMES),
    TableKind("rikiki", {"max_cards": 5, "bidding": "hook"}, people=4),
    TableKind("raub", {"start": 11}, people=2, computers=1, by_dm=1, is_strong=True),
    *(TableKind(game, _brief(game), people=1, computers=2) for game in GAMES),
    TableKind("rikiki", {"max_cards": 2, "clock": "slow"}, people=3),
)


@dataclass(frozen=True)
class Plan:
    seed: int = 1
    tables: int = 12
    kinds: tuple[TableKind, ...] = _TABLES
    nights: tuple[NightKind, ...] = (
        NightKind(tuple(GAMES), people=8, rounds=2),
        NightKind(("rikiki",), people=3, rounds=2),
    )
    waits_for_par: bool = True
    """Before the kills. No killed process lives long enough to work it out, and a daily's result needs it."""
    kills: int = 250
    """At random, after one that waits for a game at a card night."""
    longest_life: float = 2
    """From the login."""
    storm_seconds: float = 45
    """Of faults without kills: only a process that lives on meets its own timeouts."""
    drops: tuple[bool, ...] = (True, False, True)
    """Of the gateway, during the storm: whether each session can be resumed."""
    fault_share: float = 0.03
    faults: tuple[Fault, ...] = tuple(Fault)
    think_seconds: float = 0.5
    plant: str = ""
    """A fault to put into the bot, from `plants.PLANTS`. The soak then stops at its first problem."""


# The faults that take a timeout to get over are left to the full soak.
SHORT = Plan(
    tables=len(GAMES) + 1,
    kinds=(
        TableKind("rikiki", {"max_cards": 2, "clock": "slow"}, people=3, by_dm=1),
        TableKind("raub", {"start": 5}, people=2, computers=1),
        *(TableKind(game, _brief(game), people=1, computers=2) for game in GAMES if game != "raub"),
    ),
    nights=(NightKind(("rikiki",), people=3, rounds=1),),
    waits_for_par=False,
    kills=4,
    longest_life=3,
    storm_seconds=4,
    drops=(True,),
    faults=(Fault.TOO_MANY, Fault.ERROR, Fault.ERROR_APPLIED),
    think_seconds=0.2,
)
