"""The traditional score sheet: a row for each deal, and a few columns for each player."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.text.language import translator


class SheetRow(NamedTuple):
    deal: str
    note: str
    seats: tuple[tuple[str, ...], ...]
    """Each seat has a cell for each of the sheet's columns."""


class ScoreSheet(NamedTuple):
    """The sheet's words arrive translated."""

    title: str
    subtitle: str
    deal_heading: str
    columns: tuple[str, ...]
    """These labels stand under each name. The last is the running total's."""
    rows: tuple[SheetRow, ...]


def scores_picture(language: str, names: Sequence[str], sheet: ScoreSheet) -> bytes:
    from bot.screens.pictures.lettering import seat_names
    from bot.screens.pictures.scores_drawing import draw_scores

    return draw_scores(seat_names(translator(language), names), sheet)
