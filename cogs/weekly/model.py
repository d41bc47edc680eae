"""What a weekly post reports, and how far a server's posts have got."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo
from typing import Any, NamedTuple

from bot.calendar import Month, Week
from bot.engine.game import Game
from bot.store.rankings import Ranking, Row, Venue
from cogs.league.model.boards import Crown

_MOST_ON_A_PODIUM = 4


class GameWeek(NamedTuple):
    game: Game[Any, Any]
    ranked: Ranking
    solo: Ranking
    places_before: Mapping[int, int]
    """This maps player ids to last week's places."""

    @property
    def has_points(self) -> bool:
        """Nobody earns a point in a ranked game that all its people left."""
        return any(one.score for one in self.ranked.rows)

    @property
    def honoured(self) -> list[Row]:
        """Returns the first three places. If nobody has a point, those who beat the computer have them."""
        rows = self.ranked.rows if self.has_points else [one for one in self.solo.rows if one.wins]
        return [one for one in rows if one.place <= 3]


class Keenest(NamedTuple):
    name: str | None
    games: int


class WeekReport(NamedTuple):
    week: Week
    games_played: int
    venues: list[Venue]
    """The games were played in these channels, the busiest first."""
    language: str
    """Most of the week's tables used this language."""
    games: list[GameWeek]
    keenest: Keenest | None
    """This is whoever played the most games, unless that is shared."""
    crowns: Sequence[Crown] = ()

    @property
    def pictured(self) -> GameWeek | None:
        """Returns the game with the most players, of those whose podium is not too crowded to draw."""
        drawable = (one for one in self.games if 0 < len(one.honoured) <= _MOST_ON_A_PODIUM)
        return max(drawable, key=lambda one: (one.ranked.size, one.solo.size), default=None)


class Progress(NamedTuple):
    settled_week: int = 0
    """Nothing is owed for it, or for any week before. The next three fields are about the week after it."""
    channel_id: int | None = None
    sent_at: float | None = None
    """It is set while the post may be in that channel, unrecorded."""
    is_blocked: bool = False
    """The channel of the last try was gone or closed."""
    crowned_month: int = 0
    """No crown is owed for it, or for any month before."""

    @classmethod
    def settling(cls, week: Week, moment: float) -> "Progress":
        """Returns the progress once that week's post went out, or was skipped, at that moment."""
        return cls(week.number, crowned_month=Month.at(moment, week.zone).number - 1)

    def of(self, week: Week) -> "Progress":
        """Turning to a week gives up any before it."""
        if week.number == self.settled_week + 1:
            return self
        return Progress(week.number - 1, crowned_month=self.crowned_month)


def latest_due(now: float, zone: tzinfo, hour: int) -> Week:
    """Returns the last week whose time for a post has come."""
    last = Week.at(now, zone).plus(-1)
    return last if last.post_time(hour) <= now else last.plus(-1)
