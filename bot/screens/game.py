"""What a game says for itself on screen. Its folder has a `panel` and a `results` module."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from bot.engine.cards import Card, Hand
from bot.engine.game import Game, ResultT, Tally, View, part_of
from bot.engine.moves import Move
from bot.screens.layout import Style
from bot.screens.pictures.deal import DealSheet
from bot.screens.wording import Wording
from bot.text.language import Translator

ViewT = TypeVar("ViewT", bound=View[Any])


class MoveButton(NamedTuple):
    """Describes a button that makes a move. With a card and no move, it picks that card or puts it back."""

    move: Move | None
    label: str = ""
    card: Card | None = None
    style: Style = Style.primary
    is_picked: bool = False


def cards_to_pick(hand: Hand, picked: Hand) -> list[MoveButton]:
    return [MoveButton(None, card=card, style=Style.secondary, is_picked=card in picked) for card in hand]


class SeatOutcome(NamedTuple):
    """Holds how one seat did in a completed deal, in words that may follow a name or "You"."""

    is_success: bool | None
    """It is None for a seat that sat the deal out."""
    what: str
    points: str | None = None
    detail: str | None = None


class GamePanel(ABC, Generic[ViewT, ResultT]):
    """A game fills in its part of a panel and of the table message. Every number comes with its noun."""

    lowest_wins = False

    @abstractmethod
    def blurb(self, t: Translator) -> str:
        """Says what the game is, in a sentence or two."""

    def lobby_note(self, t: Translator, players: int) -> str | None:
        return None

    def deal_count(self, view: ViewT) -> int | None:
        """Returns how many deals the game has, if that is known from its start."""
        return None

    def points_heading(self, t: Translator, view: ViewT) -> str:
        """Returns the label before everyone's totals."""
        return t("Points")

    @abstractmethod
    def is_in_play(self, view: ViewT) -> bool:
        """Tells whether the play of the cards has begun."""

    @abstractmethod
    def facts(self, words: Wording, view: ViewT) -> list[str | None]:
        """Says what is trumps, and what else has been settled in this deal."""

    @abstractmethod
    def seat_status(self, words: Wording, view: ViewT, seat: int) -> str | None:
        """Returns a few words to follow the seat's name during the play of the cards."""

    @abstractmethod
    def prompt(self, words: Wording, view: ViewT) -> str:
        """Asks the question that `choices` answer."""

    @abstractmethod
    def stakes(self, words: Wording, view: ViewT, picked: Hand) -> list[str | None]:
        """Says what the seat needs, and what it stands to gain or lose."""

    def shows_card_buttons(self, view: ViewT) -> bool:
        """Tells whether the seat plays from its hand, on turn or not."""
        return self.is_in_play(view)

    def hand(self, words: Wording, view: ViewT) -> str | None:
        """Returns the hand as text, for when it is not buttons."""
        return words.t("Your hand: {cards}", cards=words.cards(view.hand)) if view.hand else None

    @abstractmethod
    def choices(self, words: Wording, view: ViewT, picked: Hand) -> list[list[MoveButton]]:
        """Returns groups of buttons, for making or revising a decision that is not the play of a card."""

    @abstractmethod
    def outcome(self, words: Wording, result: ResultT, seat: int) -> SeatOutcome | None:
        """Says how the seat did in a completed deal, unless nobody played it."""

    def remark(self, words: Wording, result: ResultT) -> str | None:
        """Says what was special about that deal."""
        return None

    @abstractmethod
    def move(self, words: Wording, view: ViewT, move: Move) -> str:
        """Names any move but a card played, in the words of its button."""


class GameResults(ABC, Generic[ResultT]):
    """A game fills in its part of the score sheet, of /stats and of /history."""

    tally_lines: ClassVar[Mapping[str, str]] = {}
    """Each tally has a line in /stats, which may hold {percent}, {successes} and {attempts}."""

    def call_heading(self, t: Translator) -> str:
        """Returns the label of each player's first column on the sheet."""
        return t.within("a column of the sheet", "Bid")

    @abstractmethod
    def sheet_entry(self, t: Translator, result: ResultT, seat: int) -> tuple[str, str]:
        """Returns what the seat called in that deal, and the tricks that it took."""

    def sheet_note(self, t: Translator, result: ResultT) -> str:
        """Returns a word or two to stand beside the deal's number on the sheet."""
        return ""

    def statistics(self, t: Translator, tallies: Mapping[str, Tally]) -> list[str]:
        """Returns the game's lines in /stats."""
        found = ((line, tallies[key]) for key, line in self.tally_lines.items() if key in tallies)
        return [t(line, percent=tally.percent, **tally._asdict()) for line, tally in found]

    @abstractmethod
    def describe(self, t: Translator, deal: Any, sheet: DealSheet) -> DealSheet:
        """Adds what is particular to the game to the picture of that deal."""


def panel_of(game: Game[Any, Any] | View[Any]) -> GamePanel[Any, Any]:
    panel: GamePanel[Any, Any] = part_of(game, "panel").PANEL
    return panel


def results_of(game: Game[Any, Any]) -> GameResults[Any]:
    results: GameResults[Any] = part_of(game, "results").RESULTS
    return results


def move_words(words: Wording, view: View[Any], move: Move) -> str:
    if move.verb == "play":
        return words.t("Play {cards}", cards=words.cards(move.cards))
    return panel_of(view).move(words, view, move)
