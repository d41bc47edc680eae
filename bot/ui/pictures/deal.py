"""One deal of a finished game, with all hands face up."""

from collections.abc import Sequence

from bot.text.language import translator
from bot.ui.pictures.sheet import DealSheet, deal_sheet

__all__ = ["DealSheet", "deal_picture", "deal_sheet"]


def deal_picture(language: str, names: Sequence[str], sheet: DealSheet) -> bytes:
    from bot.ui.pictures.deal_drawing import DealDrawing

    return DealDrawing(translator(language), names, sheet).png()
