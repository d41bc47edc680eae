"""Leaderboards, statistics and the week's report, as the store hands them to the screens."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.calendar import Week
from bot.engine.game import Game, Tally
from bot.standings.months import Month
from cogs.league.model.periods import Span

ROWS_A_PAGE = 10


class Row(NamedTuple):
    place: int
    player_id: int
    name: str | None
    """None for a person who deleted their data."""
    score: float
    """What the ranking goes by: league points, the rating, or wins against the computer."""
    games: int
    wins: int


class Ranking(NamedTuple):
    rows: list[Row]
    others: list[Row]
    """The rows of those who were asked for by id, whether or not they are among `rows`."""
    size: int


class Leaderboard(NamedTuple):
    game: Game[Any, Any]
    span: Span | None
    """None for all time."""
    page: int
    ranked: Ranking
    solo: Ranking
    earlier: Span | None
    later: Span | None
    """The nearest on each side whose board is not empty."""
    has_short_games: bool
    """Whether people played each other in games too short to rank."""
    is_rebuilding: bool

    @property
    def is_empty(self) -> bool:
        return not (self.ranked.size or self.solo.size)


class Rivalry(NamedTuple):
    ahead: int
    level: int
    behind: int


class Career(NamedTuple):
    """One person at one game."""

    game: Game[Any, Any]
    games: int
    wins: int
    ranked_games: int
    solo_games: int
    solo_wins: int
    streak: int
    best_streak: int
    ratings: list[int]
    """After each of the latest ranked games, oldest first."""
    tallies: dict[str, Tally]
    rivalry: Rivalry | None
    """As whoever asked sees it."""
    titles: list[Month]
    """The latest first."""
    is_rebuilding: bool


class GameWeek(NamedTuple):
    game: Game[Any, Any]
    ranked: Ranking
    solo: Ranking
    places_before: dict[int, int] | None
    """By player id. None if the week before had no standings to move from."""


class Keenest(NamedTuple):
    name: str | None
    games: int


class Venue(NamedTuple):
    channel_id: int
    thread_id: int | None
    """The busiest of its threads."""


class Crown(NamedTuple):
    month: Month
    game: Game[Any, Any]
    points: float
    names: list[str | None]
    """Several, if they tied."""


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
    dailies: Sequence[tuple[Game[Any, Any], Ranking]] = ()
    """The best at each game's daily."""
