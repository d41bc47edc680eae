"""The stretches of time that a leaderboard can cover."""

from datetime import tzinfo
from enum import StrEnum, auto

from bot.calendar import Month, Span, Week


class Period(StrEnum):
    THIS_WEEK = auto()
    LAST_WEEK = auto()
    THIS_MONTH = auto()
    LAST_MONTH = auto()
    ALL_TIME = auto()


Periods = dict[Period, Span | None]
"""This maps each period to its span at one moment. None is all time."""


def periods_at(now: float, zone: tzinfo) -> Periods:
    week, month = Week.at(now, zone), Month.at(now, zone)
    return {
        Period.THIS_WEEK: week,
        Period.LAST_WEEK: week.plus(-1),
        Period.THIS_MONTH: month,
        Period.LAST_MONTH: month.plus(-1),
        Period.ALL_TIME: None,
    }


def within_reach(span: Span, now: float, zone: tzinfo) -> Span:
    """A button knows no time zone, and after a change of zone its week may lie ahead."""
    first, present = span.at(0, zone), span.at(now, zone)
    return present._replace(number=min(max(first.number, span.number), present.number))
