"""What opens in a panel's place, with a button back to it."""

from enum import Enum, auto
from typing import NamedTuple

from bot.screens.layout import Component, Style, button
from bot.screens.taps import Tap
from bot.tables.view import TableView
from bot.text.language import Translator


class Subject(Enum):
    SCORES = auto()
    SHUFFLE = auto()
    MORE = auto()
    LEAVE = auto()
    VOTE = auto()
    CLOSE = auto()
    """A moderator ends the game."""


class Page(NamedTuple):
    subject: Subject
    number: int = 0


def back_button(t: Translator, table: TableView) -> Component | None:
    has_panel = table.seat is not None and table.game is not None and not table.ending
    return button(t("Back"), Tap("hand", table.id), Style.primary) if has_panel else None
