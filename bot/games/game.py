"""What a game must provide. Tables, the store and delivery know games only through this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from bot.games.cards import Hand, Suit
from bot.games.house_rules import HouseRules, Preset
from bot.games.moves import Event, Move
from bot.games.tricks import Duty, Plays, Trick, TrickPlay


@dataclass(frozen=True, slots=True)
class DealResult:
    """The public facts of a completed deal. Each game adds its own."""

    dealer: int
    tricks: tuple[int, ...]
    scores: tuple[int, ...]


RulesT = TypeVar("RulesT", bound=HouseRules)
ResultT = TypeVar("ResultT", bound=DealResult)


class Standing(NamedTuple):
    """What everyone knows of the game outside the deal in hand."""

    deal_number: int
    totals: tuple[int, ...]
    results: tuple[DealResult, ...]
    previous_events: tuple[Event, ...]
    previous_trick: Trick | None


@dataclass(frozen=True, slots=True)
class View(Generic[RulesT]):
    """What one seat knows, or a spectator if `seat` is None. Layouts and computers get nothing else."""

    game: str
    rules: RulesT
    standing: Standing
    seat: int | None
    dealer: int
    hand: Hand
    """Sorted. Empty while the seat may not see its own cards."""
    trumps: Suit | None
    to_move: tuple[int, ...]
    legal: tuple[Move, ...]
    """Empty when it is not this seat's turn, and when its one move is a card it cannot see."""
    duty: Duty | None
    """Set when it is this seat's turn to play a card it can see."""
    trick: Plays
    tricks: tuple[Trick, ...]
    taken: tuple[int, ...]
    events: tuple[Event, ...]

    @property
    def players(self) -> int:
        return len(self.taken)

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else self.standing.previous_trick


class Deal(Protocol):
    """One deal, immutable. `legal` and `apply` are only called for a seat that may move."""

    @property
    def play(self) -> TrickPlay | None: ...
    @property
    def events(self) -> tuple[Event, ...]: ...
    def to_move(self) -> tuple[int, ...]: ...
    def legal(self, seat: int) -> tuple[Move, ...]: ...
    def forced(self) -> Move | None:
        """The move that everyone knows the one seat to move must make."""

    def apply(self, seat: int, move: Move) -> Self: ...
    def result(self) -> DealResult | None: ...
    def view(self, seat: int | None, standing: Standing) -> View[Any]: ...


class Tally(NamedTuple):
    successes: int
    attempts: int


class Game(ABC, Generic[RulesT, ResultT]):
    name: str
    title: str
    players: range
    rules_model: type[RulesT]
    result_type: type[ResultT]
    presets: Mapping[str, Preset]
    lowest_wins: bool

    @abstractmethod
    def pack(self, rules: RulesT) -> Hand: ...

    @abstractmethod
    def hand_size(self, rules: RulesT, players: int, deal_number: int) -> int: ...

    @abstractmethod
    def starting_total(self, rules: RulesT) -> int: ...

    @abstractmethod
    def deal(
        self, rules: RulesT, dealer: int, hands: tuple[Hand, ...], stock: Hand, results: Sequence[ResultT]
    ) -> Deal:
        """Starts the deal that follows `results`. The stock may stop short of the pack's end."""

    @abstractmethod
    def is_over(self, rules: RulesT, totals: Sequence[int], results: Sequence[ResultT]) -> bool: ...

    @abstractmethod
    def is_half_played(self, rules: RulesT, players: int, results: Sequence[ResultT]) -> bool: ...

    @abstractmethod
    def is_long_enough_to_rank(self, rules: RulesT, players: int) -> bool: ...

    @abstractmethod
    def expected_moves(self, rules: RulesT, players: int) -> int:
        """Roughly how many turns a game takes, for the lobby's estimate of its length."""

    @abstractmethod
    def tallies(self, results: Sequence[ResultT], seat: int) -> dict[str, Tally]:
        """A seat's statistics. The keys are stored, so they must keep their meaning."""
