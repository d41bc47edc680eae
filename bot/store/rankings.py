"""The rows of a ranking, as the league and the daily read them from the store."""

from typing import NamedTuple

ROWS_A_PAGE = 8
"""With the reader's own row, a key and the buttons, this many fit a phone."""


class Row(NamedTuple):
    place: int
    player_id: int
    name: str | None
    """This is None for a person who deleted their data."""
    score: float
    """The ranking goes by this: league points, the rating, or wins against the computer."""
    games: int
    wins: int


class Ranking(NamedTuple):
    rows: list[Row]
    others: list[Row]
    """These are the rows of those who were asked for by id, whether or not they are among `rows`."""
    size: int


class Venue(NamedTuple):
    """This is a channel in which some of a ranking's games were played."""

    channel_id: int
    thread_id: int | None
    """This is the busiest of its threads."""
