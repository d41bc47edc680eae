"""Leaderboards and statistics, as the store hands them to the screens."""

from typing import Any, NamedTuple

from bot.calendar import Month, Span
from bot.engine.game import Game, Tally
from bot.store.rankings import Ranking


class Leaderboard(NamedTuple):
    game: Game[Any, Any]
    span: Span | None
    """The board for all time has no span."""
    page: int
    ranked: Ranking
    solo: Ranking
    earlier: Span | None
    later: Span | None
    """`earlier` and `later` are the nearest spans on each side whose board is not empty."""
    has_short_games: bool
    """This says whether people played each other in games too short to rank."""
    is_rebuilding: bool

    @property
    def is_empty(self) -> bool:
        return not (self.ranked.size or self.solo.size)


class Rivalry(NamedTuple):
    ahead: int
    level: int
    behind: int


class Career(NamedTuple):
    """A career is one person's statistics at one game."""

    game: Game[Any, Any]
    games: int
    wins: int
    ranked_games: int
    short_games: int
    solo_games: int
    solo_wins: int
    streak: int
    best_streak: int
    ratings: list[int]
    """These are the ratings after each of the latest ranked games, oldest first."""
    tallies: dict[str, Tally]
    rivalry: Rivalry | None
    """The rivalry is told from the side of whoever asked."""
    titles: list[Month]
    """The latest title comes first."""
    is_rebuilding: bool


class Crown(NamedTuple):
    month: Month
    game: Game[Any, Any]
    points: float
    names: list[str | None]
    """Players who tie share the crown."""


class Voidable(NamedTuple):
    table_id: int
    game: Game[Any, Any]
    ended_at: float
    totals: list[tuple[str | None, int]]
    """Each person has a name and a total, the best placed first. One who deleted their data has no name."""


class OwedNotice(NamedTuple):
    """The channel of a voided game has yet to be told, or to have its result corrected."""

    sent_at: float | None
    """It is set once the notice may be in the channel."""
