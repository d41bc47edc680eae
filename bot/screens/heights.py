"""How tall a message is on a phone 390 px wide. `tests/browser/test_heights.py` holds these figures true."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from discord import ui

from bot.engine.game import View
from bot.screens.layout import Component, Layout

# The bot's name above a message, the note below a private one, and a little to spare.
PUBLIC_FRAME, PRIVATE_FRAME = 64, 88
_GAP, _ROW, _DIVIDER, _BOX, _BUTTON_PADDING = 8, 32, 3, 34, 27
_WIDTH, _BOX_WIDTH = 302, 265
_CODE_BLOCK, _CODE_LINE = 16, 22
# By how a line starts: the width of an ordinary letter, and the line's height without and with a card in it.
_LINES = (("## ", 13, 34, 34), ("-# ", 8.3, 19, 21), ("", 9.6, 22, 24))
_LETTER_ON_A_BUTTON = 8.9
_LETTERS = {
    letter: width
    for letters, width in {" .,:·!`ijl": 0.45, "()/frtI": 0.63, "csz": 0.82, "w…": 1.35, "mMW": 1.57}.items()
    for letter in letters
}
# What markup turns into, as letters of the same width.
_SHOWN_AS = (
    (re.compile(r"<:\w+:\d+>|[\u2300-\u2bff\U0001f000-\U0001faff]"), "xxi"),
    (re.compile(r"<t:\d+:R>|<#\d+>"), "x" * 10),
    (re.compile(r"^-?#+ |[*_\\\u200b\ufe0f]|\(https:\S+"), ""),
)


def first_that_fits(layouts: Iterable[Layout], view: View[Any], frame: int) -> Layout:
    """Or else the last."""
    for layout in layouts:
        if frame + height_of(layout.components) <= _limit(view):
            break
    return layout


def code_lines_that_fit(blocks: int, beside: Layout, view: View[Any]) -> int:
    """In each of so many code blocks of a private message."""
    room = _limit(view) - PRIVATE_FRAME - height_of(beside.components)
    return (room // blocks - _GAP - _CODE_BLOCK) // _CODE_LINE


def _limit(view: View[Any]) -> int:
    return 480 if view.players <= 4 and len(view.hand) + len(view.tricks) <= 8 else 620


def height_of(parts: Iterable[Component], width: int = _WIDTH) -> int:
    return sum(_height(part, width) + _GAP for part in parts) - _GAP


def _height(part: Component, width: int) -> int:
    if isinstance(part, ui.TextDisplay):
        return sum(_line_height(line, width) for line in part.content.split("\n"))
    if isinstance(part, ui.Container):
        return _BOX + height_of(part.children, _BOX_WIDTH)
    if isinstance(part, ui.ActionRow):
        return _row_height(tuple(getattr(one, "label", None) or "" for one in part.children), width)
    return _DIVIDER


@lru_cache(maxsize=8192)
def _line_height(line: str, width: int) -> int:
    letter, plain, with_card = next(size for start, *size in _LINES if line.startswith(start))
    seen = line
    for markup, letters in _SHOWN_AS:
        seen = markup.sub(letters, seen)
    return int((with_card if "<:" in line else plain) * math.ceil(_letters(seen) * letter / width))


@lru_cache(maxsize=1024)
def _row_height(labels: tuple[str, ...], width: int) -> int:
    across = sum(_BUTTON_PADDING + _letters(label) * _LETTER_ON_A_BUTTON + _GAP for label in labels) - _GAP
    return (_ROW + _GAP) * math.ceil(across / width) - _GAP


def _letters(text: str) -> float:
    return sum(_LETTERS.get(letter, 1) for letter in text)
