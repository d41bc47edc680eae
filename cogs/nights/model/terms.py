"""A round's table size, rules and length, worked out from what every game says of itself."""

import math
from typing import Any

from bot.clock import MINUTE
from bot.engine.game import Game
from bot.engine.house_rules import HouseRules
from bot.tables.table import Setup

_BEST_TABLE = 4
# This is a third over the lobby's estimate, so that only a slow table runs out of time.
_SECONDS_A_MOVE = 8
_ROUNDED_TO = 5 * MINUTE


def table_size(game: Game[Any, Any]) -> int:
    return min(game.players, key=lambda players: abs(players - _BEST_TABLE))


def short_rules(game: Game[Any, Any], house: HouseRules) -> HouseRules:
    """Adds to the server's rules the preset that makes the shortest game which the league still ranks."""
    size = table_size(game)
    candidates = [house, *(house.changed(preset.rules.differences()) for preset in game.presets.values())]
    return min(
        candidates,
        key=lambda rules: (not game.is_long_enough_to_rank(rules, size), game.expected_moves(rules, size)),
    )


def round_seconds(setup: Setup) -> int:
    moves = setup.game.expected_moves(setup.rules, table_size(setup.game))
    return max(2, math.ceil(moves * _SECONDS_A_MOVE / _ROUNDED_TO)) * _ROUNDED_TO
