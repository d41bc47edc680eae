"""What a game says for itself on screen. Its folder has a `panel`, a `results` and a `lesson` module."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from bot.engine.cards import Card, Hand
from bot.engine.game import Game, ResultT, Tally, View, part_of
from bot.engine.moves import Move
from bot.screens.layout import Style
from bot.screens.pictures.deal import DealSheet
from bot.screens.wording import Wording
from bot.text.language import Translator

ViewT = TypeVar("ViewT", bound=View[Any])


class Choice(NamedTuple):
    """A button that makes a move or, without one, picks its card or puts it back."""

    move: Move | None
    label: str = ""
    card: Card | None = None
    """Shown in place of a label. With both, the label is a mark of one character."""
    style: Style = Style.primary
    enabled: bool = True


class GamePanel(ABC, Generic[ViewT, ResultT]):
    """The game's part of a player's panel and of the table message. Each text should fit one line."""

    @abstractmethod
    def blurb(self, t: Translator) -> str:
        """What the game is, for its lobby."""

    def lobby_note(self, t: Translator, players: int) -> str | None:
        return None

    @abstractmethod
    def deal_title(self, words: Wording, view: ViewT) -> str: ...

    @abstractmethod
    def facts(self, words: Wording, view: ViewT) -> list[str | None]:
        """Trumps, and whatever else holds for the whole deal."""

    @abstractmethod
    def moment(self, words: Wording, view: ViewT) -> str | None:
        """A big moment that is still fresh."""

    @abstractmethod
    def seat_status(self, words: Wording, view: ViewT, seat: int) -> str | None:
        """A word or two, after the seat's name."""

    @abstractmethod
    def progress(self, words: Wording, view: ViewT) -> list[str]:
        """What must be known of those, while the last deal's result takes the place of the seats."""

    @abstractmethod
    def prompt(self, words: Wording, view: ViewT) -> str:
        """The question, for a seat whose decision is not the play of a card."""

    @abstractmethod
    def stakes(self, words: Wording, view: ViewT) -> list[str | None]:
        """What the seat needs. Lines in small print go if there is too little room."""

    def terms(self, words: Wording, view: ViewT, picked: Hand) -> str | None:
        """What must be read before one of the `choices` is tapped."""
        return None

    @abstractmethod
    def shows_card_buttons(self, view: ViewT) -> bool:
        """Whether the seat is in the play of the cards, on turn or not."""

    def hand(self, words: Wording, view: ViewT) -> str | None:
        """The hand as text, when it is not buttons."""
        return "## " + words.cards(view.hand) if view.hand else None

    @abstractmethod
    def choices(self, words: Wording, view: ViewT, picked: Hand) -> list[list[Choice]]:
        """Groups of buttons, for a decision that is not the play of a card, or for revising one."""

    def caveat(self, words: Wording, view: ViewT) -> str | None:
        """Why one of those choices is disabled."""
        return None

    @abstractmethod
    def outcome(self, words: Wording, result: ResultT, seat: int) -> str | None:
        """A seat's tricks and points in a completed deal."""

    def remark(self, words: Wording, result: ResultT) -> str | None:
        """What else there is to say of that deal."""
        return None

    def outcome_parts(self, words: Wording, result: ResultT) -> list[str]:
        outcomes = ((name, self.outcome(words, result, seat)) for seat, name in enumerate(words.names))
        parts = [f"{name}: {outcome}" for name, outcome in outcomes if outcome]
        return [*parts, *filter(None, [self.remark(words, result)])]

    @abstractmethod
    def move(self, words: Wording, view: ViewT, move: Move) -> str:
        """In the words of its button, for any move but a card played."""


class GameResults(ABC, Generic[ResultT]):
    """How the game is looked back on."""

    @abstractmethod
    def sheet_row(self, number: int, result: ResultT) -> tuple[str, list[str]]:
        """The score sheet's label for a deal, and for each seat what stands before its points."""

    @abstractmethod
    def sheet_key(self, t: Translator) -> str: ...

    @abstractmethod
    def statistics(self, t: Translator, tallies: Mapping[str, Tally]) -> list[str]:
        """Lines for /stats."""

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
