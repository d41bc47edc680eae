"""Plays single seeded deals of Rikiki through the game's own rules."""

from collections.abc import Sequence

from benchmarks.players.playing import Player, played
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.shuffle import deal_next
from bot.games.rikiki.computer.normal import equal_moves, instinct
from bot.games.rikiki.computer.search import estimate, is_sure
from bot.games.rikiki.game import RIKIKI
from bot.games.rikiki.rules import RikikiRules
from bot.games.rikiki.view import RikikiResult, RikikiView


def strong(match: Match, seat: int, seed: int) -> Move:
    """Makes the same move as `choose` does, in half the time."""
    view = match.view(seat)
    assert isinstance(view, RikikiView)
    return decide(view, seed)


def play_deal(
    players: Sequence[Player], rules: RikikiRules, size: int, name: str, number: int
) -> RikikiResult:
    """The name, size and number fix the cards. The dealer moves on with the number."""
    seed = f"{name} {size} {number}"
    rules = rules.changed({"series": "down", "max_cards": size})
    match = deal_next(Match.new(RIKIKI, rules, len(players), number % len(players)), seed.encode())
    result = played(match, players, seed).results[0]
    assert isinstance(result, RikikiResult)
    return result


def points_among(
    one: Player, others: Player, players: int, rules: RikikiRules, size: int, name: str, number: int
) -> int:
    """Returns one player's points. Over `players` squared numbers it takes every seat under every dealer."""
    seat = number // players % players
    table = [one if place == seat else others for place in range(players)]
    return play_deal(table, rules, size, name, number).scores[seat]


def decide(view: RikikiView, seed: int) -> Move:
    """Returns the first move of `estimate`, without the work of valuing the others when it is a sure one."""
    if len(view.legal) > 1 and not view.forehead:
        groups = equal_moves(view)
        log_odds = instinct(view, groups)
        if is_sure(view, log_odds):
            return groups[log_odds.argmax()][0]
    return estimate(view, seed)[0].move
