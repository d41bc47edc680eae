"""What a game must provide. Shared code knows a game only by this, and by what `part_of` loads."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from bot.engine.cards import Hand, Suit
from bot.engine.house_rules import CommandOption, HouseRules, Preset, SlashCommand
from bot.engine.moves import Event, Move, Verb
from bot.engine.tricks import Duty, Plays, Trick, TrickPlay


@dataclass(frozen=True, slots=True)
class DealResult:
    """Holds the public facts of a completed deal. Each game adds its own."""

    dealer: int
    tricks: tuple[int, ...]
    scores: tuple[int, ...]


RulesT = TypeVar("RulesT", bound=HouseRules)
ResultT = TypeVar("ResultT", bound=DealResult)


class Standing(NamedTuple):
    """Holds what everyone knows of the game outside the deal in hand."""

    deal_number: int
    totals: tuple[int, ...]
    results: tuple[DealResult, ...]
    previous_trick: Trick | None
    """This is the last trick of the deal before."""
    separate_deals: int | None = None
    """This counts the deals where nothing carries over from one to the next, as in the daily."""


@dataclass(frozen=True, slots=True)
class View(Generic[RulesT]):
    """Holds what one seat knows, or a spectator if `seat` is None. Screens and computers get nothing else."""

    game: str
    rules: RulesT
    standing: Standing
    seat: int | None
    dealer: int
    hand: Hand
    """The hand is sorted, and is empty while the seat may not see its own cards."""
    trumps: Suit | None
    to_move: tuple[int, ...]
    legal: Sequence[Move]
    """It is empty when it is not this seat's turn, and when its one move is a card it cannot see."""
    duty: Duty | None
    """It is set when it is this seat's turn to play a card it can see."""
    trick: Plays
    tricks: tuple[Trick, ...]
    taken: tuple[int, ...]
    events: tuple[Event, ...]

    @property
    def players(self) -> int:
        return len(self.taken)

    @property
    def only_own_points_count(self) -> bool:
        """Separate deals have no game to win, so the others' points are nothing to this seat."""
        return self.standing.separate_deals is not None


class Deal(Protocol):
    """A deal is immutable. `legal` and `apply` are only called for a seat that may move."""

    @property
    def play(self) -> TrickPlay | None: ...
    @property
    def events(self) -> tuple[Event, ...]: ...
    def to_move(self) -> tuple[int, ...]: ...
    def legal(self, seat: int) -> Sequence[Move]: ...
    def forced(self) -> Move | None:
        """Returns the move that everyone knows the one seat to move must make."""

    def revisable(self) -> tuple[int, ...]:
        """Returns the seats whose one move so far is still secret, so that another may take its place."""

    def apply(self, seat: int, move: Move) -> Self: ...
    def result(self) -> DealResult | None: ...
    def view(self, seat: int | None, standing: Standing) -> View[Any]: ...


class Tally(NamedTuple):
    successes: int
    attempts: int

    @property
    def percent(self) -> int:
        return round(100 * self.successes / self.attempts)


class Game(ABC, Generic[RulesT, ResultT]):
    name: str
    """Records and the database know the game by this name."""
    title: str
    command: SlashCommand
    options: Sequence[CommandOption]
    """These are the house rules that its command offers."""
    verbs: Mapping[str, Verb]
    legend: str
    """`adut replay` prints this to explain `cell`."""
    players: range
    rules_model: type[RulesT]
    result_type: type[ResultT]
    presets: Mapping[str, Preset]
    lowest_wins = False

    @abstractmethod
    def pack(self, rules: RulesT, players: int) -> Hand: ...

    @abstractmethod
    def hand_size(self, rules: RulesT, players: int, deal_number: int) -> int: ...

    def starting_total(self, rules: RulesT) -> int:
        return 0

    @abstractmethod
    def deal(
        self, rules: RulesT, dealer: int, hands: tuple[Hand, ...], stock: Hand, results: Sequence[ResultT]
    ) -> Deal:
        """Starts the deal that follows `results`. The stock may stop short of the pack's end."""

    def calls_ahead(self, deal: Any, seat: int) -> tuple[Move, ...]:
        """Returns the calls that a seat may pick before its turn, while no card has been played."""
        return ()

    def sits_out(self, deal: Any, seat: int) -> bool:
        """Tells whether the rest of the deal goes on without that seat."""
        return False

    @abstractmethod
    def is_over(self, rules: RulesT, totals: Sequence[int], results: Sequence[ResultT]) -> bool: ...

    @abstractmethod
    def is_half_played(self, rules: RulesT, players: int, results: Sequence[ResultT]) -> bool: ...

    @abstractmethod
    def is_long_enough_to_rank(self, rules: RulesT, players: int) -> bool: ...

    @abstractmethod
    def expected_moves(self, rules: RulesT, players: int) -> int:
        """Estimates roughly how many turns a game takes, for the lobby's estimate of its length."""

    @abstractmethod
    def attempts(self, result: ResultT, seat: int) -> dict[str, bool]:
        """Says what the seat tried in a deal and whether it succeeded. The keys are stored: keep them."""

    def tallies(self, results: Sequence[ResultT], seat: int) -> dict[str, Tally]:
        tallies: dict[str, Tally] = {}
        for result in results:
            for key, is_success in self.attempts(result, seat).items():
                successes, attempts = tallies.get(key, (0, 0))
                tallies[key] = Tally(successes + is_success, attempts + 1)
        return tallies

    @abstractmethod
    def cell(self, result: ResultT, seat: int) -> str:
        """Returns a seat's deal, on the sheet that `adut replay` prints."""

    def remark(self, result: ResultT) -> str:
        """Returns what `adut replay` prints beside a deal."""
        return ""


Games = Mapping[str, Game[Any, Any]]


def part_of(game: Game[Any, Any] | View[Any], name: str) -> ModuleType:
    """Loads a module of that game's folder when first needed, so that a worker never loads discord.py."""
    return _sibling(type(game).__module__, name)


@cache
def _sibling(module: str, name: str) -> ModuleType:
    return import_module(f"..{name}", module)
