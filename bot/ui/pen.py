"""What every layout of a table writes with: its language, its pack and its players' names."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.games.cards import Card, Suit
from bot.games.house_rules import Pack
from bot.tables.table import Seat
from bot.text.cards import suit_name
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.ui.faces import Faces
from bot.ui.layout import dotted

# Roughly the letters that fit across a message on a 390 px screen.
_LINE, _SMALL_LINE = 34, 37
_EMOJI = re.compile(r"<:\w+:\d+>")
_MARKUP = str.maketrans("", "", "*_`\\\u200b")


def seat_names(t: Translator, seats: Sequence[Seat]) -> list[str]:
    """Not escaped: for pictures, menus and records."""
    names, computers = [], 0
    for seat in seats:
        computers += not seat.is_person
        if seat.is_person:
            names.append(seat.name if seat.user_id else t("Former player"))
        else:
            names.append(t("Computer {number}", number=computers))
    return names


def signed(points: int) -> str:
    return f"{points:+d}".replace("-", "−") if points else "0"


def number(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def packed(parts: Iterable[str | None], *, small: bool = False) -> str:
    """Joined by dots, in lines that break between the parts where a phone would break inside one."""
    return _packed(tuple(parts), small)


# A table's message and its panels mostly pack the same parts, move after move.
@lru_cache(maxsize=8192)
def _packed(parts: tuple[str | None, ...], small: bool) -> str:
    lines: list[str] = []
    for part in filter(None, parts):
        if lines and _width(dotted(lines[-1], part)) <= (_SMALL_LINE if small else _LINE):
            lines[-1] = dotted(lines[-1], part)
        else:
            lines.append(part)
    return "\n".join([f"-# {line}" for line in lines] if small else lines)


def _width(line: str) -> int:
    return len(_EMOJI.sub("...", line).translate(_MARKUP))


class Pen:
    def __init__(self, t: Translator, faces: Faces, pack: Pack, seats: Sequence[Seat] = ()) -> None:
        self.t = t
        self.faces = faces
        self.pack = pack
        self.names = [escaped_name(name) for name in seat_names(t, seats)]

    def card(self, card: Card) -> str:
        return self.faces.cards[self.pack][card]

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.faces.cards[self.pack].__getitem__, cards))

    def suit(self, suit: Suit) -> str:
        return f"{self.faces.suit(suit, self.pack)} {suit_name(self.t, suit, self.pack)}"

    def listing(self, seats: Iterable[int]) -> str:
        return self.t.listing(self.names[seat] for seat in seats)
