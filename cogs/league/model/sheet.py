"""A server's results as a manager downloads them: a line for each seat of each game."""

from typing import NamedTuple

MOST_GAMES = 50_000
"""This many games, zipped, fit in a file that Discord takes."""


class SeatResult(NamedTuple):
    game_number: int
    """Games count from 1, in the order in which they ended in the server."""
    game: str
    ended_at: float
    counts_as: str | None
    is_void: bool
    player_id: int | None
    """It is None for a computer, and for a person known only by name."""
    name: str | None
    """It is None for a computer, and for a person who deleted their data."""
    place: int
    total: int
    quit: bool
    league_points: float | None
    rating: int | None
    """This is the rating after the game. It and the league points are None unless the game was ranked."""
    has_real_cards: bool = False
