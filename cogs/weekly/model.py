"""What a weekly post reports, and how far a server's posts have got."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import Any, NamedTuple

from bot.calendar import Month, Week
from bot.engine.game import Game
from bot.store.rankings import Ranking, Venue
from cogs.league.model.boards import Crown


class GameWeek(NamedTuple):
    game: Game[Any, Any]
    ranked: Ranking
    solo: Ranking
    places_before: dict[int, int] | None
    """By player id. None if the week before had no standings to move from."""


class Keenest(NamedTuple):
    name: str | None
    games: int


class WeekReport(NamedTuple):
    week: Week
    games_played: int
    venues: list[Venue]
    """Where they were played, the busiest first."""
    language: str
    """That of most of their tables."""
    games: list[GameWeek]
    keenest: Keenest | None
    """Whoever played the most games, unless that is shared."""
    crowns: Sequence[Crown] = ()


class Progress(NamedTuple):
    settled_week: int = 0
    """Nothing is owed for it, or for any week before. The next three fields are about the week after it."""
    channel_id: int | None = None
    sent_at: float | None = None
    """Set while the post may be in that channel, unrecorded."""
    is_blocked: bool = False
    """That channel was gone or closed."""
    crowned_month: int = 0
    """No crown is owed for it, or for any month before."""

    @classmethod
    def settling(cls, week: Week, moment: float) -> "Progress":
        """Once that week's post went out, or was skipped, at that moment."""
        return cls(week.number, crowned_month=Month.at(moment, week.zone).number - 1)

    def of(self, week: Week) -> "Progress":
        """Turning to a week gives up any before it."""
        if week.number == self.settled_week + 1:
            return self
        return Progress(week.number - 1, crowned_month=self.crowned_month)


def latest_due(now: float, zone: tzinfo, hour: int) -> Week:
    """The last week whose time for a post has come."""
    last = Week.at(now, zone).plus(-1)
    return last if last.post_time(hour) <= now else last.plus(-1)
