"""Dates and times as each language writes them, for where a Discord timestamp cannot go."""

from datetime import date, datetime, time

from babel.dates import format_interval, format_skeleton

from bot.calendar import Span, Week
from bot.text.language import Translator


def time_of_day(t: Translator, moment: datetime | time) -> str:
    return _written(t, "Hm", moment)


def day_and_month(t: Translator, day: date) -> str:
    return _written(t, "MMMd", day)


def month_and_year(t: Translator, day: date, *, short: bool = False) -> str:
    return _written(t, "yMMM" if short else "yMMMM", day)


def days_from_to(t: Translator, first: date, last: date) -> str:
    return _plain_spaces(format_interval(first, last, "yMMMd", locale=t.language))


def _written(t: Translator, skeleton: str, moment: date | time) -> str:
    return _plain_spaces(format_skeleton(skeleton, moment, locale=t.language))


def _plain_spaces(words: str) -> str:
    # Babel's thin spaces are not in every font.
    return " ".join(words.split())


def span_in_words(t: Translator, span: Span) -> str:
    if isinstance(span, Week):
        return days_from_to(t, span.monday, span.sunday)
    return month_and_year(t, span.first_day)
