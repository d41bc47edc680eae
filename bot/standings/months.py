"""Calendar months in a server's time zone. Like weeks, they have the same numbers in every zone."""

from datetime import UTC, date, datetime, time, tzinfo
from typing import NamedTuple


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
