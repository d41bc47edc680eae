from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple

from bot.clock import MINUTE, WEEK
from bot.tables.table import Place, Seat, Setup

MOST_PEOPLE = 100
MOST_ROUNDS = 8
USUAL_ROUNDS = 3
REMINDER_SECONDS = 10 * MINUTE
CHECK_IN_SECONDS = 5 * MINUTE
BREAK_SECONDS = MINUTE
OVERTIME_SECONDS = 10 * MINUTE
LATEST_START_SECONDS = 30 * MINUTE
KEPT_SECONDS = WEEK


class Stage(StrEnum):
    SIGN_UP = auto()
    CHECK_IN = auto()
    ROUND = auto()
    OVERTIME = auto()
    """The round's time is up, and its tables finish their deals."""
    BREAK = auto()
    OVER = auto()


class Outcome(StrEnum):
    PLAYED = auto()
    CANCELLED = auto()
    MISSED = auto()
    NOBODY_CAME = auto()
    NO_TABLES = auto()
    NO_POINTS = auto()


class SeriesEnd(StrEnum):
    CANCELLED = auto()
    FORSAKEN = auto()


class Entrant(NamedTuple):
    user_id: int
    """It is negative for a person who has deleted their data, whose points still decide the others' places.
    """
    name: str
    language: str
    only_card: bool | None = None
    """This is their own setting, which each of their seats takes."""
    is_here: bool = False
    is_expected: bool = False
    """They had signed up by the hour."""

    @property
    def seat(self) -> Seat:
        return Seat(True, self.user_id, self.name, self.language, only_card=self.only_card)


class Seating(NamedTuple):
    """Describes one table of one round."""

    table_id: int
    """It is chosen before the table is opened, so that opening it twice makes one."""
    people: tuple[int, ...]
    is_thread_tried: bool = False
    thread_id: int = 0
    is_opened: bool = False
    points: tuple[tuple[int, float], ...] | None = None
    """Each person has points once the game is over. The tuple is empty if there was no game."""
    inherited: tuple[tuple[int, int], ...] = ()
    """By seat, this counts the moves of earlier latecomers, which a game's log credits to the last."""


class CallReason(StrEnum):
    ROLE = auto()
    REGULARS = auto()
    MOVED = auto()
    REMINDER = auto()
    CHECK_IN = auto()
    SEATED = auto()
    SEATED_LATE = auto()
    TABLE_DONE = auto()
    OVER = auto()


class Call(NamedTuple):
    """Describes a message besides the night's own.

    It is stored before it is sent, so that it goes out exactly once.
    """

    number: int
    reason: CallReason
    channel_id: int
    people: tuple[int, ...] = ()
    is_tried: bool = False
    message_id: int = 0
    is_stale: bool = False
    """It no longer holds, and is to be deleted."""


class Weekly(NamedTuple):
    local_time: datetime
    """This week's night was first planned for this time by the wall clock, which outlasts summer time."""
    empty_weeks: int = 0
    """This many nights in a row before this one had nobody at them."""


@dataclass(frozen=True)
class State:
    """Holds all of a night but its id, place and setup.

    It is stored as JSON, so a new field needs a default.
    """

    organiser_id: int | None
    starts_at: float
    deadline: float
    """This is when this stage ends, if nothing ends it sooner."""
    zone: str = "UTC"
    rounds_planned: int = USUAL_ROUNDS
    weekly: Weekly | None = None
    series_end: SeriesEnd | None = None
    """It says why no night follows this one, which was weekly."""
    regulars: tuple[int, ...] = ()
    """These played at the last night of the series."""
    are_regulars_asked: bool = False
    role_id: int = 0
    role_due_at: float | None = None
    reminder_due_at: float | None = None
    stage: Stage = Stage.SIGN_UP
    outcome: Outcome | None = None
    is_cut_short: bool = False
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[tuple[Seating, ...], ...] = ()
    calls: tuple[Call, ...] = ()
    calls_made: int = 0
    seen_at: float = 0
    """The bot was running then; any time after it may have been downtime."""
    message_id: int = 0
    is_end_shown: bool = False


@dataclass(frozen=True, kw_only=True)
class Night(State):
    id: int
    place: Place
    setup: Setup

    @property
    def seatings(self) -> tuple[Seating, ...]:
        """Returns the tables of the latest round."""
        return self.rounds[-1] if self.rounds else ()

    @property
    def is_in_play(self) -> bool:
        return self.stage in (Stage.ROUND, Stage.OVERTIME)

    @property
    def is_last_round(self) -> bool:
        return self.is_cut_short or len(self.rounds) >= self.rounds_planned

    @property
    def here(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.is_here]

    @property
    def may_deal_early(self) -> bool:
        """With fewer than two signed up, nobody can tell who else is coming."""
        return sum(entrant.is_expected for entrant in self.entrants) >= 2

    @property
    def waiting(self) -> list[Entrant]:
        """Returns those who are here, and had no seat in the latest round."""
        seated = {user_id for seating in self.seatings for user_id in seating.people}
        return [entrant for entrant in self.here if self.rounds and entrant.user_id not in seated]

    @property
    def user_ids(self) -> set[int]:
        """Returns everyone whose id it holds. A call can name someone who has dropped out since."""
        seated = (seating.people for seatings in self.rounds for seating in seatings)
        named = (self.organiser_id, *self.regulars, *(one.user_id for one in self.entrants))
        return set(filter(None, named)).union(*seated, *(call.people for call in self.calls))

    def entrant(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)

    def seating_of(self, user_id: int) -> Seating | None:
        return next((seating for seating in self.seatings if user_id in seating.people), None)

    def seating_at(self, table_id: int) -> Seating:
        return next(seating for seating in self.seatings if seating.table_id == table_id)

    def table_number(self, table_id: int) -> int:
        return self.seatings.index(self.seating_at(table_id)) + 1

    def with_entrant(self, entrant: Entrant) -> "Night":
        by_id = {one.user_id: one for one in (*self.entrants, entrant)}
        return replace(self, entrants=tuple(by_id.values()))

    def with_seating(self, table_id: int, **changes: Any) -> "Night":
        seatings = (one._replace(**changes) if one.table_id == table_id else one for one in self.seatings)
        return replace(self, rounds=(*self.rounds[:-1], tuple(seatings)))
