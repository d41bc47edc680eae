"""What a game says for itself in the table message, the panel and the score sheet."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from bot.games.cards import Card, Hand
from bot.games.game import ResultT, View
from bot.games.moves import Event, Move
from bot.text.language import Translator
from bot.ui.layout import Style, dotted
from bot.ui.pen import Pen

ViewT = TypeVar("ViewT", bound=View[Any])


class Choice(NamedTuple):
    """A button that makes a move or, without one, picks its card or puts it back."""

    move: Move | None
    label: str = ""
    card: Card | None = None
    """Shown in place of a label. With both, the label is a mark of one character."""
    style: Style = Style.PRIMARY
    enabled: bool = True


class GameLayout(ABC, Generic[ViewT, ResultT]):
    @abstractmethod
    def deal_title(self, pen: Pen, view: ViewT) -> str: ...

    @abstractmethod
    def facts(self, pen: Pen, view: ViewT) -> list[str | None]:
        """Trumps, and whatever else holds for the whole deal."""

    @abstractmethod
    def moment(self, pen: Pen, view: ViewT) -> str | None:
        """A big moment that is still fresh, under a heading of its own."""

    @abstractmethod
    def seat_status(self, pen: Pen, view: ViewT, seat: int) -> str | None: ...

    @abstractmethod
    def prompt(self, pen: Pen, view: ViewT) -> str:
        """What to do now, for a seat whose decision is not the play of a card."""

    @abstractmethod
    def stakes(self, pen: Pen, view: ViewT) -> list[str | None]: ...

    @abstractmethod
    def shows_card_buttons(self, view: ViewT) -> bool:
        """Whether the seat is in the play of the cards, on turn or not."""

    @abstractmethod
    def hand(self, pen: Pen, view: ViewT) -> str | None:
        """The hand as text, when it is not buttons."""

    @abstractmethod
    def choices(self, pen: Pen, view: ViewT, picked: Hand) -> list[list[Choice]]:
        """Groups of buttons, for a seat whose decision is not the play of a card."""

    def caveat(self, pen: Pen, view: ViewT) -> str | None:
        """Why one of those choices is disabled."""
        return None

    @abstractmethod
    def event(self, pen: Pen, event: Event) -> str | None:
        """A sentence for anything but a card played or a trick taken."""

    @abstractmethod
    def outcome_parts(self, pen: Pen, result: ResultT) -> list[str]:
        """A completed deal: what each player scored, and any remark."""

    def outcome(self, pen: Pen, result: ResultT) -> str:
        return dotted(*self.outcome_parts(pen, result))

    @abstractmethod
    def sheet_row(self, number: int, result: ResultT) -> tuple[str, list[str]]:
        """The row's label, and for each seat what stands before its points."""

    @abstractmethod
    def sheet_key(self, t: Translator) -> str: ...

    @abstractmethod
    def lesson(self, pen: Pen, rules: Any) -> str:
        """The game in a minute."""


def lesson_on_tricks(pen: Pen, must_trump: bool, must_beat: bool) -> list[str]:
    t = pen.t
    return [
        "### " + t("Tricks"),
        t("Follow suit if you can. If you cannot, you must play a trump.")
        if must_trump
        else t("Follow suit if you can. If you cannot, play any card."),
        t("You must beat the best card so far if you can.")
        if must_beat
        else t("You never have to beat a card."),
        t("The highest trump wins, or else the highest card of the suit led. The winner leads next."),
        t("From high to low: {cards} …", cards=pen.cards(["AS", "KS", "QS", "JS"])),
        t(
            "With {trumps} as trumps, {winner} takes this trick:",
            trumps=pen.faces.suit("H", pen.pack),
            winner=pen.card("7H"),
        ),
        "# " + pen.cards(["KS", "AS", "7H"]),
    ]
