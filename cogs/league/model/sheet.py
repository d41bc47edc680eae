"""A server's results as a manager downloads them: a line for each seat of each game."""

from typing import NamedTuple

MOST_GAMES = 50_000
"""Zipped, so many fit in a file that Discord takes."""


class SeatResult(NamedTuple):
    game_number: int
    """From 1, in the order that the server's games ended."""
    game: str
    ended_at: float
    counts_as: str | None
    is_void: bool
    player_id: int | None
    """None for a computer."""
    name: str | None
    """None for a computer, and for a person who deleted their data."""
    place: int
    total: int
    quit: bool
    league_points: float | None
    rating: int | None
    """After this game. Both are None unless it was ranked."""
