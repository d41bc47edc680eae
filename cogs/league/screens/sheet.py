"""A server's results as a CSV file that Excel opens rightly."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from babel.dates import get_month_names
from babel.numbers import format_decimal, get_decimal_symbol

from bot.engine.game import Games
from bot.screens.layout import Layout, button, card, download, row, small, text
from bot.screens.rankings import raw_name
from bot.screens.taps import Tap
from bot.tables.results import CountsAs
from bot.text.language import LANGUAGES, N_, Translator
from bot.text.names import plain_name
from cogs.league.model.sheet import MOST_GAMES, SeatResult


class Dialect(NamedTuple):
    """Excel takes both marks from the computer's region, and a file cannot tell it otherwise."""

    separator: str
    decimal_mark: str


DIALECTS = {"commas": Dialect(",", "."), "semicolons": Dialect(";", ",")}
_FILENAME = "adut-results"
# Discord takes 10 MiB.
_LARGEST_PLAIN_BYTES = 8 * 2**20
_LONGEST_NAME = 100
_KINDS: dict[str | None, str] = {
    CountsAs.RANKED: N_("ranked"),
    CountsAs.SOLO: N_("against the computer"),
    CountsAs.CASUAL: N_("too short to rank"),
    CountsAs.LONE: N_("only one member played"),
    None: N_("ended early"),
}
_TRUTH_VALUES = {"true", "false", "wahr", "falsch", "igaz", "hamis"}
_WORD_AND_NUMBERS = re.compile(r"([^\W\d]{3,})\W*\d[\d\W]*")
# Read with the other separator, the rest of the name would be a cell of its own.
_FORMULA_INSIDE = re.compile(r"(?<=[,;])(?=[\s\"]*[=+\-@])")


def usual_dialect(t: Translator) -> str:
    return "semicolons" if get_decimal_symbol(t.language) == "," else "commas"


class Sheet:
    """It is filled a page at a time, so that a long history holds up no table."""

    def __init__(self, t: Translator, games: Games, zone: tzinfo, dialect: str) -> None:
        self._t, self._games, self._zone, self._dialect = t, games, zone, DIALECTS[dialect]
        self._text = io.StringIO()
        self._writer = csv.writer(self._text, delimiter=self._dialect.separator)
        self._writer.writerow(_headings(t))

    def add(self, results: Iterable[SeatResult]) -> None:
        self._writer.writerows(map(self._cells, results))

    def file(self) -> tuple[str, bytes]:
        """Returns the file's name and contents."""
        # Without the byte order mark, Excel garbles every č and ő.
        data = self._text.getvalue().encode("utf-8-sig")
        if len(data) <= _LARGEST_PLAIN_BYTES:
            return f"{_FILENAME}.csv", data
        packed = io.BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            archive.writestr(f"{_FILENAME}.csv", data)
        return f"{_FILENAME}.zip", packed.getvalue()

    def _cells(self, seat: SeatResult) -> list[object]:
        t, points = self._t, seat.league_points
        # This is the one way of writing a date that Excel reads alike in every region.
        ended = (
            datetime.fromtimestamp(seat.ended_at, self._zone).replace(tzinfo=None).isoformat(" ", "minutes")
        )
        return [
            seat.game_number,
            ended,
            self._games[seat.game].title,
            t("voided") if seat.is_void else t(_KINDS[seat.counts_as]),
            seat.place,
            as_text(raw_name(t, seat.name)) if seat.player_id or seat.has_real_cards else t("Computer"),
            seat.player_id,
            seat.total,
            None if points is None else f"{points:g}".replace(".", self._dialect.decimal_mark),
            seat.rating,
            _note(t, seat),
        ]


def _note(t: Translator, seat: SeatResult) -> str | None:
    if seat.has_real_cards:
        return t("played with real cards")
    return t("left, or mostly away") if seat.quit else None


def sheet_message(
    t: Translator, filename: str, data: bytes, games: int, zone: str, dialect: str, is_partial: bool
) -> Layout:
    (other,) = DIALECTS.keys() - {dialect}
    label = t("Use semicolons") if other == "semicolons" else t("Use commas")
    cut = t("It holds the latest {most}.", most=format_decimal(MOST_GAMES, locale=t.language))
    count = format_decimal(games, locale=t.language)
    return card(
        text(
            t("Finished games that you can see: {count}.", count=count)
            if is_partial
            else t("Games finished in this server: {count}.", count=count),
            t("The file has a row for each player of each game, with times in {zone}.", zone=f"`{zone}`"),
            cut if games > MOST_GAMES else None,
        ),
        download(filename),
        text(small(t("If Excel puts it all in one column, try the other separator."))),
        row(button(label, Tap("setup_results", choice=other))),
    )._replace(files=((filename, data),))


@lru_cache(maxsize=8192)
def as_text(name: str) -> str:
    """An apostrophe goes before what Excel would take for a formula, number, date or truth value."""
    plain = _FORMULA_INSIDE.sub("'", plain_name(name, _LONGEST_NAME))
    folded = unicodedata.normalize("NFKC", plain).casefold()
    dated = _WORD_AND_NUMBERS.fullmatch(folded)
    is_date = dated is not None and any(month.startswith(dated[1]) for month in _month_names())
    begins_as_text = folded[0].isalpha() or unicodedata.category(folded[0]) == "So"
    return plain if begins_as_text and not is_date and folded not in _TRUTH_VALUES else f"'{plain}"


@cache
def _month_names() -> list[str]:
    return [name.casefold() for language in LANGUAGES for name in get_month_names(locale=language).values()]


def _headings(t: Translator) -> list[str]:
    return [
        t.within("column", "Game number"),
        t.within("column", "Ended"),
        t.within("column", "Game"),
        t.within("column", "Kind"),
        t.within("column", "Place"),
        t.within("column", "Player"),
        t.within("column", "Player number"),
        t.within("column", "Points"),
        t.within("column", "League points"),
        t.within("column", "Rating after"),
        t.within("column", "Note"),
    ]
