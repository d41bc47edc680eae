"""What a game offers the daily: its folder's `daily.py` lists `DEALS`, enough for some 20 to 30 decisions."""

from typing import Any, NamedTuple

from bot.engine.game import Game, part_of
from bot.engine.house_rules import HouseRules


class DailyDeal(NamedTuple):
    rules: HouseRules
    players: int
    """All of a game's daily deals must have the same number of players."""
    dealer: int


def deals_of(game: Game[Any, Any]) -> tuple[DailyDeal, ...]:
    deals: tuple[DailyDeal, ...] = part_of(game, "daily").DEALS
    return deals
