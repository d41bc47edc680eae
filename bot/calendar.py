"""Weeks run from Monday to Sunday in a server's time zone, and have the same numbers in every zone."""

from datetime import UTC, date, datetime, time, tzinfo
from typing import NamedTuple


class Week(NamedTuple):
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
        return self._monday_at(0)

    @property
    def end(self) -> float:
        return self.plus(1).start

    def plus(self, weeks: int) -> "Week":
        return Week(self.number + weeks, self.zone)

    def post_time(self, hour: int) -> float:
        return self.plus(1)._monday_at(hour)

    def _monday_at(self, hour: int) -> float:
        return datetime.combine(self.monday, time(hour), self.zone).timestamp()


def latest_due(now: float, zone: tzinfo, hour: int) -> Week:
    """The last week whose time for a post has come."""
    last = Week.at(now, zone).plus(-1)
    return last if last.post_time(hour) <= now else last.plus(-1)
