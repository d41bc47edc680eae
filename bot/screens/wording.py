"""How a table's cards and players are written: in its language, with its pack."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Self

from bot.engine.cards import Card, Suit
from bot.engine.house_rules import Pack
from bot.screens.faces import Faces
from bot.tables.table import Seat, Table, with_animals
from bot.text.cards import suit_name
from bot.text.language import N_, Translator
from bot.text.names import COMPUTER_MARK, distinct, escaped_name
from bot.text.numbers import number, signed

_NAME_AT_A_TABLE = 13
_ANIMALS = (N_("Fox"), N_("Owl"), N_("Bear"), N_("Lynx"), N_("Hare"), N_("Wolf"), N_("Otter"))


def seat_names(t: Translator, seats: Sequence[Seat], longest: int = 32) -> list[str]:
    """Returns a distinct name for each seat.

    They are not escaped, so they suit pictures, menus and records.
    """
    return distinct([name_of(t, seat) for seat in with_animals(seats)], longest)


def name_of(t: Translator, seat: Seat) -> str:
    if seat.is_person:
        return seat.name or t("Former player")
    return f"{t(_ANIMALS[seat.animal or 0])} {COMPUTER_MARK}"


@lru_cache(maxsize=4096)
def _names_at_a_table(t: Translator, seats: tuple[Seat, ...]) -> tuple[str, ...]:
    return tuple(map(escaped_name, seat_names(t, seats, _NAME_AT_A_TABLE)))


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

    def who(self, seat: int, reader: int | None) -> str:
        """Returns the seat's name, or "You" for the reader's own seat."""
        return "**" + self.t.within("a seat's name", "You") + "**" if seat == reader else self.names[seat]

    def listing(self, seats: Iterable[int], reader: int | None = None) -> str:
        return self.t.listing(self.who(seat, reader) for seat in seats)


def points_in_words(t: Translator, total: int) -> str:
    return t.plural("{points} point", "{points} points", total, points=number(total))


def change_in_words(t: Translator, change: int) -> str:
    return t.plural("{points} point", "{points} points", change, points=signed(change))


def side_by_side(parts: Iterable[str]) -> str:
    """Joins short parts with dots, so that a line breaks between them and not inside one."""
    return " · ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)
