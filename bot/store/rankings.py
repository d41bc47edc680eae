"""The rows of a ranking, as the league and the daily read them from the store."""

from typing import NamedTuple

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


class Venue(NamedTuple):
    """A channel in which some of a ranking's games were played."""

    channel_id: int
    thread_id: int | None
    """The busiest of its threads."""
