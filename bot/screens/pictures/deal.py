"""One deal of a finished game, with all hands face up. The words arrive translated."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import Hand
from bot.engine.house_rules import Pack
from bot.engine.tricks import Plays, Trick
from bot.text.language import translator

TRICKS_A_BAND = 8


class SeatSheet(NamedTuple):
    hand: Hand
    """This is the hand as it was dealt."""
    taken: int
    points: int | None
    """A deal that was cut short has no points."""
    line: str = ""
    """This is what the seat set out to do, and what it took."""
    drawn: Hand = ()
    discarded: Hand = ()


class DealSheet(NamedTuple):
    number: int
    pack: Pack
    dealer: int
    trumps: str
    seats: tuple[SeatSheet, ...]
    tricks: tuple[Trick, ...]
    unfinished_trick: Plays
    notes: tuple[str, ...]
    turned: Hand = ()
    refused: Hand = ()
    """These are the turned cards that nobody wanted."""
    shows_hands: bool = True


def deal_picture(language: str, names: Sequence[str], sheet: DealSheet) -> bytes:
    from bot.screens.pictures.deal_drawing import DealDrawing

    return DealDrawing(translator(language), names, sheet).png()
