"""How a table's cards and players are written: in its language, with its pack."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Self

from bot.engine.cards import Card, Suit
from bot.engine.house_rules import Pack
from bot.screens import layout
from bot.screens.faces import Faces
from bot.screens.layout import dotted
from bot.tables.table import Seat, Table, with_animals
from bot.text.cards import suit_name
from bot.text.language import N_, Translator
from bot.text.names import COMPUTER_MARK, distinct, escaped_name

# Roughly the letters that fit across a message on a 390 px screen.
_LINE, _SMALL_LINE = 34, 37
_NAME_AT_A_TABLE = 13
_EMOJI = re.compile(r"<:\w+:\d+>")
_MARKUP = str.maketrans("", "", "*_`\\\u200b")
_ANIMALS = (N_("Fox"), N_("Owl"), N_("Bear"), N_("Lynx"), N_("Hare"), N_("Wolf"), N_("Otter"))


def seat_names(t: Translator, seats: Sequence[Seat], longest: int = 32) -> list[str]:
    """Each unlike the others, and not escaped: for pictures, menus and records."""
    return distinct([name_of(t, seat) for seat in with_animals(seats)], longest)


def name_of(t: Translator, seat: Seat) -> str:
    if seat.is_person:
        return seat.name if seat.user_id else t("Former player")
    return f"{t(_ANIMALS[seat.animal or 0])} {COMPUTER_MARK}"


@lru_cache(maxsize=4096)
def _names_at_a_table(t: Translator, seats: tuple[Seat, ...]) -> tuple[str, ...]:
    return tuple(map(escaped_name, seat_names(t, seats, _NAME_AT_A_TABLE)))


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
    return "\n".join([layout.small(line) or "" for line in lines] if small else lines)


def _width(line: str) -> int:
    return len(_EMOJI.sub("...", line).translate(_MARKUP))


class Wording:
    def __init__(self, t: Translator, faces: Faces, pack: Pack, seats: Sequence[Seat] = ()) -> None:
        self.t = t
        self.faces = faces
        self.pack = pack
        self.seats = seats
        self.names = _names_at_a_table(t, tuple(seats))

    @classmethod
    def at(cls, table: Table, t: Translator, faces: Faces) -> Self:
        return cls(t, faces, table.setup.rules.shown_pack, table.seats)

    def card(self, card: Card) -> str:
        return self.faces.cards[self.pack][card]

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.faces.cards[self.pack].__getitem__, cards))

    def suit(self, suit: Suit) -> str:
        return f"{self.faces.suit(suit, self.pack)} {self.suit_name(suit)}"

    def suit_name(self, suit: Suit) -> str:
        return suit_name(self.t, suit, self.pack)

    def listing(self, seats: Iterable[int]) -> str:
        return self.t.listing(self.names[seat] for seat in seats)
