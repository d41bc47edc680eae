"""Leaderboards, statistics and the week's report, as the store hands them to the layouts."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.games.game import Tally
from bot.standings.weeks import Week

ROWS_A_PAGE = 10


class Period(StrEnum):
    THIS_WEEK = auto()
    LAST_WEEK = auto()
    ALL_TIME = auto()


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
    game: str
    period: Period
    week: Week | None
    page: int
    ranked: Ranking
    solo: Ranking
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

    game: str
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


class GameWeek(NamedTuple):
    game: str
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
    channel_id: int
    """Where most of them were played."""
    thread_id: int | None
    """The busiest of that channel's threads."""
    language: str
    """That of most of their tables."""
    games: list[GameWeek]
    keenest: Keenest | None
    """Whoever played the most games, unless that is shared."""
