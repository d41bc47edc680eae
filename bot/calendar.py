"""Weeks and months in a server's time zone. They have the same numbers in every zone."""

from datetime import UTC, date, datetime, time, tzinfo
from typing import NamedTuple


class Week(NamedTuple):
    """A week runs from Monday to Sunday."""

    number: int
    zone: tzinfo = UTC

    @classmethod
    def at(cls, moment: float, zone: tzinfo = UTC) -> "Week":
        # The calendar's first day was a Monday.
        return cls((datetime.fromtimestamp(moment, zone).toordinal() - 1) // 7, zone)

    @property
    def monday(self) -> date:
        return date.fromordinal(7 * self.number + 1)

    @property
    def sunday(self) -> date:
        return date.fromordinal(7 * self.number + 7)

    @property
    def start(self) -> float:
        return datetime.combine(self.monday, time(), self.zone).timestamp()

    @property
    def end(self) -> float:
        return self.plus(1).start

    def plus(self, weeks: int) -> "Week":
        return Week(self.number + weeks, self.zone)

    def post_time(self, hour: int) -> float:
        """Returns that hour of the Monday after this week."""
        return datetime.combine(self.plus(1).monday, time(hour), self.zone).timestamp()


class Month(NamedTuple):
    number: int
    zone: tzinfo = UTC

    @classmethod
    def at(cls, moment: float, zone: tzinfo = UTC) -> "Month":
        day = datetime.fromtimestamp(moment, zone)
        return cls(12 * day.year + day.month - 1, zone)

    @property
    def first_day(self) -> date:
        year, month = divmod(self.number, 12)
        return date(year, month + 1, 1)

    @property
    def start(self) -> float:
        return datetime.combine(self.first_day, time(), self.zone).timestamp()

    @property
    def end(self) -> float:
        return self.plus(1).start

    def plus(self, months: int) -> "Month":
        return Month(self.number + months, self.zone)


Span = Week | Month
