"""The daily's calendar, streaks and boards."""

from collections.abc import Mapping
from datetime import date, datetime, time, tzinfo
from typing import Any, NamedTuple

from bot.calendar import Week
from bot.engine.game import Game
from bot.store.rankings import Ranking

GRACE_SECONDS = 2 * 3600
"""A daily that was begun can still be finished for this long after its day."""


class Day(NamedTuple):
    number: int
    """The number is the date's ordinal, so it is the same in every zone."""
    zone: tzinfo

    @classmethod
    def at(cls, moment: float, zone: tzinfo) -> "Day":
        return cls(datetime.fromtimestamp(moment, zone).toordinal(), zone)

    @property
    def date(self) -> date:
        return date.fromordinal(self.number)

    @property
    def end(self) -> float:
        return Day(self.number + 1, self.zone).at_hour(0)

    @property
    def deadline(self) -> float:
        return self.end + GRACE_SECONDS

    @property
    def before(self) -> "Day":
        return Day(self.number - 1, self.zone)

    def last_closed(self, now: float) -> "Day":
        """Returns the latest earlier day that nobody can finish any more."""
        return self.before if now >= self.before.deadline else self.before.before

    @property
    def week(self) -> Week:
        return Week((self.number - 1) // 7, self.zone)

    def at_hour(self, hour: int) -> float:
        return datetime.combine(self.date, time(hour), self.zone).timestamp()


def streak(finished: Mapping[int, int], day: int) -> int:
    """Returns the days in a row, up to one on which a daily was finished.

    `finished` has the streak that was stored on each recent day, which stands for the days no longer kept.
    One is too low if the day before it was finished later, so the longest counts.
    """
    first = day
    while first - 1 in finished:
        first -= 1
    return max(finished.get(one, 1) + day - one for one in range(first, day + 1))


class Field(NamedTuple):
    """Holds those who have finished a daily in one server."""

    ranking: Ranking
    averages: list[float]
    """Each deal has the average of everyone but the reader. The list is empty if there is nobody else."""


class DailyBoard(NamedTuple):
    game: Game[Any, Any]
    today: Day
    is_week: bool
    page: int
    ranking: Ranking
    """A day's scores are the deals' totals. A week's are points, and its games are days."""


class Best(NamedTuple):
    """Holds the top of a day's or a week's board."""

    game: Game[Any, Any]
    ranking: Ranking


class DailyRecord(NamedTuple):
    """Counts one person's recent days at one game's daily, in one server."""

    game: Game[Any, Any]
    days: int
    days_past_par: int
    best_total: int


class Reminder(NamedTuple):
    guild_id: int
    channel_id: int | None = None
    """The reminder is off while it has no channel."""
    hour: int = 9
    language: str = "en"
    """This is the language of whoever set the reminder, for a server that has chosen none."""
    set_at: float = 0
    posted_day: int = 0

    def is_due(self, today: Day, now: float) -> bool:
        return self.posted_day < today.number and self.set_at < today.at_hour(self.hour) <= now
