"""`normal` keeps to the rules of thumb, which give little away in a game of four cards."""

from bot.engine.moves import Move
from bot.games.raub.computer.heuristics import by_rule
from bot.games.raub.view import RaubView


def normal(view: RaubView) -> Move:
    return by_rule(view)
