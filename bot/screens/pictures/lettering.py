"""Makes any text, users' names above all, fit the font and the room there is."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import matplotlib
from anyascii import anyascii
from matplotlib.font_manager import get_font
from PIL import features

from bot.screens.pictures.font import font, font_path
from bot.text.language import Translator
from bot.text.names import COMPUTER_MARK, distinct

# The font has these, but draws them as nothing or as a box. The range is dominoes and playing cards.
_UNREADABLE = re.compile("[\u2800\ufffc\ufffd\U0001f030-\U0001f0ff]")
_DECORATED_LETTER = re.compile(r"(?:LATIN CAPITAL LETTER|REGIONAL INDICATOR SYMBOL LETTER) ([A-Z])$")
_LAST_NUMBER = re.compile(r" ?(\d{1,2}|⚙)$")
_LONGEST_NAME = 32


def drawable(text: str) -> str:
    """Returns one line of characters that the font has. Fancy letters become plain ones."""
    plain = "".join(map(_plain, unicodedata.normalize("NFC", text)))
    return " ".join("".join(map(_drawn_as, plain)).split())


def drawable_name(name: str, fallback: str) -> str:
    """What the font lacks is spelt in Latin letters: another script, or emoji that are all the name has."""
    shown = drawable("".join(anyascii(c) if c.isalpha() and not drawable(c) else c for c in name))
    return shown or drawable(anyascii(name).replace(":", " ")) or fallback


def seat_names(t: Translator, names: Sequence[str]) -> list[str]:
    marked = (name.replace(COMPUTER_MARK, "⚙") for name in names)
    shown = [drawable_name(name, t("Seat {number}", number=seat)) for seat, name in enumerate(marked, 1)]
    return distinct(shown, longest=_LONGEST_NAME)


def text_width(text: str, size: int, bold: bool = False) -> float:
    return font(size, bold).getlength(text)


def shortened(text: str, room: float, size: int, bold: bool = False) -> str:
    if text_width(text, size, bold) <= room:
        return text
    # A number at the end is often all that tells two names apart.
    number = _LAST_NUMBER.search(text)
    ending = "…" + (number[0] if number else "")
    while text and text_width(text + ending, size, bold) > room:
        text = text[:-1].rstrip()
    return text + ending


def halved(text: str, room: float, size: int) -> list[str]:
    """Breaks bold text that does not fit into two lines, as even as its spaces and hyphens allow."""
    breaks = [found.end() for found in re.finditer(r"[ _-](?=.)", text)]
    if not breaks or text_width(text, size, bold=True) <= room:
        return [text]
    halves = ([text[:at].rstrip(), text[at:].lstrip()] for at in breaks)
    return min(halves, key=lambda lines: max(text_width(line, size, bold=True) for line in lines))


def wrapped(text: str, room: float, size: int) -> list[str]:
    """Breaks at spaces only, so a long word still needs shortening."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _plain(character: str) -> str:
    # Normalising every sign would turn 12½ into 121⁄2.
    if character in _repertoire() and not character.isalpha():
        return character
    return unicodedata.normalize("NFKC", character)


def _drawn_as(character: str) -> str:
    if character.isspace():
        return " "
    # Accents that belong to a letter are part of it by now. Loose ones would pile up over other lines.
    if unicodedata.category(character)[0] in "CM" or _UNREADABLE.match(character):
        return ""
    if character in _repertoire():
        return character
    if decorated := _DECORATED_LETTER.search(unicodedata.name(character, "")):
        return decorated[1]
    base = unicodedata.normalize("NFD", character)[0]
    return base if base in _repertoire() else ""


@cache
def _repertoire() -> frozenset[str]:
    regular, bold = (set(map(chr, get_font(font_path(bold)).get_charmap())) for bold in (False, True))
    if features.check("raqm") and matplotlib.__version_info__ >= (3, 11):
        return frozenset(regular & bold)
    # Without a text shaper, Arabic and Hebrew would come out backwards.
    return frozenset(each for each in regular & bold if unicodedata.bidirectional(each) not in ("R", "AL"))
