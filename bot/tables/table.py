from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from bot.clock import DAY, HOUR, MINUTE, WEEK
from bot.computer.advice import Level
from bot.games.game import Game
from bot.games.house_rules import HouseRules
from bot.games.match import Match
from bot.games.shuffle import commitment
from bot.standings.results import Result
from bot.text.language import DEFAULT_LANGUAGE, N_
from bot.text.refusals import Refusal


class TurnClock(StrEnum):
    """From the fastest to the slowest."""

    FAST = auto()
    NORMAL = auto()
    SLOW = auto()

    @property
    def turn_seconds(self) -> int:
        return {TurnClock.FAST: 30, TurnClock.NORMAL: 90, TurnClock.SLOW: DAY}[self]

    @property
    def lobby_seconds(self) -> int:
        return 2 * DAY if self is TurnClock.SLOW else 15 * MINUTE

    @property
    def idle_seconds(self) -> int:
        return WEEK if self is TurnClock.SLOW else HOUR


class Presence(StrEnum):
    HERE = auto()
    AWAY = auto()
    LEFT = auto()


class Author(StrEnum):
    PERSON = auto()
    CLOCK = auto()
    COMPUTER = auto()
    FORCED = auto()


class Pause(StrEnum):
    HOST = auto()
    ALL_AWAY = auto()
    LAST_PERSON = auto()
    PERMISSION = auto()


class Ending(StrEnum):
    PLAYED_OUT = auto()
    WIN_TAKEN = auto()
    VOTE = auto()
    MODERATOR = auto()
    IDLE = auto()
    ALL_LEFT = auto()
    CHANNEL_GONE = auto()


class Place(NamedTuple):
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """For a thread, its channel."""


class Seat(NamedTuple):
    is_person: bool
    user_id: int | None = None
    """None for a computer, and for a person who deleted their data."""
    name: str = ""
    language: str = DEFAULT_LANGUAGE
    """From their Discord locale, for messages that answer no tap of theirs."""
    presence: Presence = Presence.HERE
    missed: int = 0
    """Turns missed in a row."""
    votes_to_end: bool = False

    @property
    def is_seated(self) -> bool:
        return self.is_person and self.presence is not Presence.LEFT

    @property
    def is_playing(self) -> bool:
        """A person makes this seat's moves, rather than a computer or a stand-in."""
        return self.is_person and self.presence is Presence.HERE


COMPUTER = Seat(is_person=False)


@dataclass(frozen=True, slots=True)
class Setup:
    """What the lobby decides, and Rematch keeps."""

    game: Game[Any, Any]
    rules: HouseRules
    clock: TurnClock = TurnClock.NORMAL
    level: Level = Level.NORMAL
    language: str = DEFAULT_LANGUAGE


@dataclass(frozen=True)
class Table:
    """Every message of a table asks the same things of it after each move, hence the cached properties."""

    id: int
    place: Place
    setup: Setup
    seats: tuple[Seat, ...]
    since: float
    """When the present wait began: the turn, the pause, or the lobby's silence. At the end, the end."""
    turn: int = 0
    """Counts those waits."""
    started_at: float | None = None
    secret: bytes = field(default=b"", repr=False)
    match: Match | None = field(default=None, repr=False)
    authors: tuple[tuple[Author, ...], ...] = field(default=(), repr=False)
    """For each deal, who made each move."""
    pause: Pause | None = None
    pauses: int = 0
    """How often the host has paused since the last move."""
    ending: Ending | None = None
    result: Result | None = None

    @cached_property
    def seated(self) -> list[int]:
        """The seats of the people who have not left."""
        return [number for number, seat in enumerate(self.seats) if seat.is_seated]

    @property
    def host(self) -> int | None:
        return next(iter(self.seated), None)

    @property
    def is_solo(self) -> bool:
        return len(self.seated) == 1

    @cached_property
    def would_be_ranked(self) -> bool:
        game, people = self.setup.game, sum(seat.is_person for seat in self.seats)
        players = max(len(self.seats), game.players[0])
        return people >= 2 and game.is_long_enough_to_rank(self.setup.rules, players)

    @cached_property
    def awaited(self) -> list[int]:
        """The people whom the game is waiting for."""
        if self.match is None or self.ending:
            return []
        if self.pause:
            return self.seated if self.pause is Pause.LAST_PERSON else []
        if self.match.forced():
            return []
        return [seat for seat in self.match.to_move() if self.seats[seat].is_playing]

    @cached_property
    def deadline(self) -> float:
        """When the present wait for people runs out."""
        clock = self.setup.clock
        if self.match is None:
            return self.since + clock.lobby_seconds
        return self.since + (clock.idle_seconds if self.pause or self.is_solo else clock.turn_seconds)

    @cached_property
    def commitment(self) -> str:
        return commitment(self.secret)

    @cached_property
    def _seats_by_user(self) -> dict[int | None, int]:
        return {self.seats[number].user_id: number for number in self.seated}

    def seat_of(self, user_id: int) -> int | None:
        return self._seats_by_user.get(user_id)

    def own_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal(N_("You are not seated at this table."))
        return seat

    def require_host(self, user_id: int) -> None:
        if self.own_seat(user_id) != self.host:
            raise Refusal(N_("Only the host can do that."))

    def running_match(self) -> Match:
        if self.match is None:
            raise Refusal(N_("The game has not started yet."))
        return self.match

    def with_seat(self, number: int, seat: Seat) -> "Table":
        if seat == self.seats[number]:
            return self
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def waiting_from(self, now: float, pause: Pause | None = None) -> "Table":
        return replace(self, since=now, turn=self.turn + 1, pause=pause)
