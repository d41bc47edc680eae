"""How a game teaches itself: its folder's `lesson` module has a `LESSON`. Here too are the shared pages."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from bot.engine.cards import SUITS, Hand, sorted_hand, suit_of
from bot.engine.game import Game, RulesT, part_of
from bot.engine.lesson import GuidedGame
from bot.screens.wording import Wording


class RulesPage(NamedTuple):
    """A page of /rules must fit a phone, which leaves it about 400 letters of English."""

    title: str
    paragraphs: Sequence[str | None]


class GameLesson(ABC, Generic[RulesT]):
    is_simplest: ClassVar[bool] = False
    """Newcomers are advised to start with this game."""

    @abstractmethod
    def pages(self, words: Wording, rules: RulesT) -> list[RulesPage]:
        """Explains the game under these house rules to someone who has never played cards."""

    @abstractmethod
    def guided_game(self, words: Wording) -> GuidedGame:
        """Returns a few short deals. `words.names` has the three seats, and the learner's is the first."""


def lesson_of(game: Game[Any, Any]) -> GameLesson[Any]:
    lesson: GameLesson[Any] = part_of(game, "lesson").LESSON
    return lesson


def what_a_trick_is(words: Wording) -> str:
    return words.t("In a **trick** each player puts down one card, and the best card takes it.")


def what_a_bid_is(words: Wording) -> str:
    return words.t(
        "In each deal you **bid** how many tricks you will take, then try to take **exactly** that many."
    )


def page_on_cards(words: Wording, pack: Hand) -> RulesPage:
    t = words.t
    letters = {
        "french": t("**A** is the ace, **K** the king, **Q** the queen and **J** the jack."),
        "hungarian": t(
            "**A** is the ace, **K** the king, **O** the over and **U** the under. "
            "**VII** to **X** are 7 to 10."
        ),
    }
    suits = [words.suit(suit).replace(" ", "\N{NO-BREAK SPACE}") for suit in SUITS]
    one_suit = sorted_hand(card for card in pack if suit_of(card) == "S")
    return RulesPage(
        t("The cards"),
        [
            t("The four suits are {suits}.", suits=t.listing(suits)),
            t("In each suit, from high to low:") + "\n" + words.cards(one_suit),
            letters[words.pack],
            t("One suit may be **trumps** for a deal. A trump beats any card of another suit."),
        ],
    )


def page_on_tricks(words: Wording, must_trump: bool, must_beat: bool) -> RulesPage:
    t = words.t
    without_it = (
        t("Without it, you must play a trump. With neither, play any card.")
        if must_trump
        else t("Without it, play any card: trumping is optional.")
    )
    example = t(
        "With {trumps} as trumps, {winner} takes this trick:",
        trumps=words.faces.suit("H", words.pack),
        winner=words.card("7H"),
    )
    return RulesPage(
        t("Tricks"),
        [
            t("One player **leads** any card. You must **follow suit**: play its suit if you have it.")
            + f" {without_it}",
            t("Within the suit that you must play, you must beat the best card so far if you can.")
            if must_beat
            else t("You never have to beat a card."),
            t("The highest trump wins, or else the highest card of the suit led. The winner leads next."),
            f"{example}\n# {words.cards(['KS', 'AS', '7H'])}",
        ],
    )
