"""What a game offers the daily.

Its folder's `daily.py` lists `DEALS`, enough for some 20 to 30 decisions, and tells a newcomer the `GOAL`.
"""

from typing import Any, NamedTuple

from bot.engine.game import Game, part_of
from bot.engine.house_rules import HouseRules


class DailyDeal(NamedTuple):
    rules: HouseRules
    players: int
    """All of a game's daily deals must have the same number of players, and bar the same moves."""
    dealer: int
    barred_verbs: tuple[str, ...] = ()
    """These moves are left out, since they pay too well where only one's own points count."""


def deals_of(game: Game[Any, Any]) -> tuple[DailyDeal, ...]:
    deals: tuple[DailyDeal, ...] = part_of(game, "daily").DEALS
    return deals


def goal_of(game: Game[Any, Any]) -> str:
    goal: str = part_of(game, "daily").GOAL
    return goal
