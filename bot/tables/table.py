from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from bot.clock import DAY, HOUR, MINUTE, WEEK
from bot.engine.computer import Level
from bot.engine.game import Game
from bot.engine.house_rules import HouseRules
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.shuffle import commitment
from bot.tables.results import Result
from bot.text.language import DEFAULT_LANGUAGE, N_
from bot.text.names import are_alike
from bot.text.refusals import Offer, Refusal

HOST_SILENCE_SECONDS = 2 * MINUTE
GATHERING_SECONDS = 2 * MINUTE
CALLED_LOBBY_SECONDS = HOUR
# The other tables of a card night wait no longer than this for one person's pause.
_LONE_PAUSE_IN_ROUND_SECONDS = 3 * MINUTE

ALREADY_CHOSEN = N_("That choice has already been made, so nothing changed.")


class TurnClock(StrEnum):
    """The clocks are listed from the fastest to the slowest."""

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
    def vote_seconds(self) -> int:
        return DAY if self is TurnClock.SLOW else 3 * MINUTE

    @property
    def idle_seconds(self) -> int:
        return WEEK if self is TurnClock.SLOW else HOUR

    @property
    def pause_seconds(self) -> int:
        """A slow game's pause outlasts a fortnight's holiday. Any player can end it sooner."""
        return 3 * WEEK if self is TurnClock.SLOW else HOUR


class Presence(StrEnum):
    HERE = auto()
    AWAY = auto()
    LEFT = auto()


class Author(StrEnum):
    PERSON = auto()
    GUEST = auto()
    """The move was made by a person in a seat that somebody else, or a computer, started in."""
    CLOCK = auto()
    COMPUTER = auto()
    FORCED = auto()


class Pause(StrEnum):
    HOST = auto()
    """The host asked for it, or on the slow clock any player."""
    ALL_AWAY = auto()
    LAST_PERSON = auto()
    PERMISSION = auto()


class Ending(StrEnum):
    PLAYED_OUT = auto()
    WIN_TAKEN = auto()
    TIME_UP = auto()
    VOTE = auto()
    MODERATOR = auto()
    IDLE = auto()
    ALL_LEFT = auto()
    CHANNEL_GONE = auto()


class Place(NamedTuple):
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """A thread has its channel's id here."""

    @staticmethod
    def guild_of_dm(user_id: int) -> int:
        """A person's DM is stored as a server of its own, under an id that no server has."""
        return -user_id

    @property
    def is_dm(self) -> bool:
        return self.guild_id < 0


class Seat(NamedTuple):
    is_person: bool
    user_id: int | None = None
    """It is None for a computer, a person who deleted their data, and one known only by name."""
    name: str = ""
    language: str = DEFAULT_LANGUAGE
    """It comes from their Discord locale, and is for messages that answer no tap of theirs."""
    presence: Presence = Presence.HERE
    missed: int = 0
    """This counts the turns missed in a row."""
    votes_to_end: bool = False
    animal: int | None = None
    """This picks the animal whose name a computer goes by."""
    only_card: bool | None = None
    """This is their own setting of whether an only card plays itself."""
    is_expected: bool = False
    """They were seated without a tap of theirs, and have yet to open their hand."""
    username: str = ""
    """The username is kept only until they are seated, in case their name is taken."""
    before: tuple["Seat", ...] = ()
    """These held the seat earlier in this game, the first holder first."""

    @property
    def starter(self) -> "Seat":
        """Returns whoever began the game in this seat. The game counts for them."""
        return self.before[0] if self.before else self

    @property
    def is_guest(self) -> bool:
        return bool(self.before) and (self.user_id is None or self.user_id != self.starter.user_id)

    @property
    def author(self) -> Author:
        return Author.GUEST if self.is_guest else Author.PERSON

    def was_held_by(self, user_id: int) -> bool:
        return any(holder.user_id == user_id for holder in (*self.before, self))

    @property
    def is_seated(self) -> bool:
        return self.is_person and self.presence is not Presence.LEFT

    @property
    def is_playing(self) -> bool:
        """A person makes this seat's moves, rather than a computer or a stand-in."""
        return self.is_person and self.presence is Presence.HERE


COMPUTER = Seat(is_person=False)


def with_animals(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Each computer that has no name yet gets the first that is free."""
    free = (animal for animal in count() if all(seat.animal != animal for seat in seats))
    return tuple(
        seat if seat.is_person or seat.animal is not None else seat._replace(animal=next(free))
        for seat in seats
    )


class Pick(NamedTuple):
    """Describes a move picked before its turn. It is void once the seat's decision is another."""

    seat: int
    decision: int
    move: Move


@dataclass(frozen=True, slots=True)
class Setup:
    """Holds what the lobby decides, and Rematch keeps."""

    game: Game[Any, Any]
    rules: HouseRules
    clock: TurnClock = TurnClock.NORMAL
    level: Level = Level.NORMAL
    language: str = DEFAULT_LANGUAGE
    is_round: bool = False
    """Other tables wait for this one, and its people are then seated anew: no slow clock, and no Rematch."""

    def allows(self, clock: TurnClock) -> bool:
        return not (self.is_round and clock is TurnClock.SLOW)


@dataclass(frozen=True)
class Table:
    """Every message of a table asks the same things of it after each move, hence the cached properties."""

    id: int
    place: Place
    setup: Setup
    seats: tuple[Seat, ...]
    since: float
    """The present turn, pause or silence in the lobby began then. After the game, it is when that ended."""
    turn: int = 0
    """This counts the waits: it goes up with each new turn, pause or change of seats in the lobby."""
    started_at: float | None = None
    secret: bytes = field(default=b"", repr=False)
    match: Match | None = field(default=None, repr=False)
    authors: tuple[tuple[Author, ...], ...] = field(default=(), repr=False)
    """For each deal, this says who made each move."""
    pause: Pause | None = None
    pauses: int = 0
    """This is how often the game was paused on request since the last move."""
    ending: Ending | None = None
    result: Result | None = None
    host_seen_at: float = 0
    """The host last changed the lobby at this time."""
    vote_lapses_at: float | None = None
    is_last_deal: bool = False
    has_called: bool = False
    """Its lobby has called people who were elsewhere, and so waits longer for them."""
    picks: tuple[Pick, ...] = field(default=(), repr=False)

    @cached_property
    def seated(self) -> list[int]:
        """Returns the seats of the people who have not left."""
        return [number for number, seat in enumerate(self.seats) if seat.is_seated]

    @cached_property
    def rivals(self) -> list[int]:
        """Returns the seats of the people who have not left, and for whom the game counts."""
        return [number for number in self.seated if not self.seats[number].is_guest]

    @property
    def host(self) -> int | None:
        return next(iter(self.rivals or self.seated), None)

    @property
    def has_real_cards(self) -> bool:
        return self.result is not None and self.result.has_real_cards

    @property
    def is_solo(self) -> bool:
        return len(self.seated) == 1

    @property
    def has_turn_clock(self) -> bool:
        """Nobody waits for a lone player, except at a card night."""
        return self.setup.is_round or not self.is_solo

    @cached_property
    def would_be_ranked(self) -> bool:
        game, people = self.setup.game, sum(seat.starter.is_person for seat in self.seats)
        players = max(len(self.seats), game.players[0])
        return people >= 2 and game.is_long_enough_to_rank(self.setup.rules, players)

    @cached_property
    def awaited(self) -> list[int]:
        """Returns the people whom the game is waiting for."""
        if self.match is None or self.ending:
            return []
        if self.pause:
            return self.rivals if self.pause is Pause.LAST_PERSON else []
        if self.match.forced() or self.untapped:
            return []
        return [seat for seat in self.match.to_move() if self.seats[seat].is_playing]

    @cached_property
    def untapped(self) -> tuple[int, Move] | None:
        """Returns a person's move that needs no tap now: one picked ahead, or an only card."""
        match = self.running_match()
        number = next(iter(match.to_move()), None)
        if number is None or not self.seats[number].is_playing:
            return None
        picked = self.picked_by(number)
        if picked and picked in match.legal(number):
            return number, picked
        legal = match.legal(number) if self.plays_only_card(number) else ()
        return (number, legal[0]) if len(legal) == 1 and legal[0].verb == "play" else None

    def picked_by(self, number: int) -> Move | None:
        pick = next((pick for pick in self.picks if pick.seat == number), None)
        return pick.move if pick and pick.decision == self.running_match().decision(number) else None

    def choices_by(self, number: int, first_deal: int = 0) -> list[Author]:
        """Returns who made each of a seat's moves, leaving out those that made themselves.

        `first_deal` is an index into the log, so -1 looks at the deal in hand alone.
        """
        return [
            author
            for deal, authors in zip(
                self.running_match().log[first_deal:], self.authors[first_deal:], strict=True
            )
            for (mover, _), author in zip(deal.moves, authors, strict=True)
            if mover == number and author is not Author.FORCED
        ]

    def was_mostly_stood_in_for(self, number: int) -> bool:
        authors = self.choices_by(number)
        return 2 * authors.count(Author.PERSON) < len(authors)

    def plays_only_card(self, number: int) -> bool:
        chosen = self.seats[number].only_card
        return self.is_solo or self.setup.clock is TurnClock.SLOW if chosen is None else chosen

    @cached_property
    def deadline(self) -> float:
        """Returns when the present wait for people runs out."""
        clock = self.setup.clock
        if self.started_at is None:
            return self.since + max(clock.lobby_seconds, CALLED_LOBBY_SECONDS if self.has_called else 0)
        if self.setup.is_round and (
            self.pause is Pause.LAST_PERSON or (self.pause is Pause.HOST and self.is_solo)
        ):
            return self.since + _LONE_PAUSE_IN_ROUND_SECONDS
        if self.pause is Pause.HOST:
            return self.since + clock.pause_seconds
        if self.pause or not self.has_turn_clock:
            return self.since + clock.idle_seconds
        is_gathering = any(seat.is_expected for seat in self.seats)
        return max(self.since, (self.started_at + GATHERING_SECONDS) * is_gathering) + clock.turn_seconds

    @cached_property
    def commitment(self) -> str:
        return commitment(self.secret)

    @cached_property
    def _seats_by_user(self) -> dict[int | None, int]:
        # Once the game is over, a leaver can look back at it too.
        starters = {
            seat.starter.user_id: at for at, seat in enumerate(self.seats) if self.ending and seat.before
        }
        return starters | {self.seats[number].user_id: number for number in self.seated}

    def seat_of(self, user_id: int) -> int | None:
        return self._seats_by_user.get(user_id)

    def name_of(self, user_id: int) -> str | None:
        holders = (holder for seat in self.seats for holder in (*seat.before, seat))
        return next((holder.name for holder in holders if holder.user_id == user_id), None)

    def own_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            offers = [Offer(N_("Join"), "join", self.id)] if self.has_room and not self.ending else []
            raise Refusal(N_("You are not seated at this table.")).offering(*offers)
        return seat

    @property
    def has_room(self) -> bool:
        """A computer or a stand-in makes way for a person."""
        return len(self.seated) < (len(self.seats) if self.match else self.setup.game.players[-1])

    def require_host(self, user_id: int) -> None:
        if self.own_seat(user_id) != self.host:
            raise Refusal(N_("Only the host can do that."))

    def running_match(self) -> Match:
        if self.match is None:
            raise Refusal(N_("The game has not started yet."))
        return self.match

    def told_apart(self, person: Seat) -> Seat:
        """A person whose name is taken here goes by their username."""
        is_taken = any(seat.user_id and are_alike(seat.name, person.name) for seat in self.seats)
        return person._replace(
            name=person.username if is_taken and person.username else person.name, username=""
        )

    def with_seat(self, number: int, seat: Seat) -> "Table":
        if seat == self.seats[number]:
            return self
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def waiting_from(self, now: float, pause: Pause | None = None) -> "Table":
        return replace(self, since=now, turn=self.turn + 1, pause=pause)
