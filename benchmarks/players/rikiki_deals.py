"""Single seeded deals of Rikiki, played through the game's own rules."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

from benchmarks.players import rikiki_1_0_0
from bot.engine.computer import Level, choose
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.shuffle import deal_next
from bot.games.rikiki.computer.search import equal_moves, estimate, instinct, is_sure
from bot.games.rikiki.game import RIKIKI
from bot.games.rikiki.rules import RikikiRules
from bot.games.rikiki.view import RikikiResult, RikikiView

Player = Callable[[Match, int, int], Move]
"""Takes the match, a seat and a seed."""


def easy(match: Match, seat: int, seed: int) -> Move:
    return choose(match.view(seat), Level.EASY, seed)


def normal(match: Match, seat: int, seed: int) -> Move:
    return choose(match.view(seat), Level.NORMAL, seed)


def frozen(match: Match, seat: int, seed: int) -> Move:
    """`normal` as it was in 1.0.0."""
    view = match.view(seat)
    assert isinstance(view, RikikiView)
    return rikiki_1_0_0.normal(view)


def strong(match: Match, seat: int, seed: int) -> Move:
    """The same move as `choose` gives, in half the time."""
    view = match.view(seat)
    assert isinstance(view, RikikiView)
    return decide(view, seed)


class Timed:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.thinking: list[float] = []
        """The CPU seconds of each decision that had more than one legal move."""

    def __call__(self, match: Match, seat: int, seed: int) -> Move:
        view, started = match.view(seat), process_time()
        move = choose(view, self.level, seed)
        if len(view.legal) > 1:
            self.thinking.append(process_time() - started)
        return move


def play_deal(
    players: Sequence[Player], rules: RikikiRules, size: int, name: str, number: int
) -> RikikiResult:
    """The name, size and number fix the cards. The dealer moves on with the number."""
    seed = f"{name} {size} {number}"
    rules = rules.changed({"series": "down", "max_cards": size})
    match = deal_next(Match.new(RIKIKI, rules, len(players), number % len(players)), seed.encode())
    rng = Random(seed)
    while seats := match.to_move():
        seat, move = match.forced() or (seats[0], players[seats[0]](match, seats[0], rng.getrandbits(31)))
        match = match.apply(seat, move)
    result = match.results[0]
    assert isinstance(result, RikikiResult)
    return result


def points_among(
    one: Player, others: Player, players: int, rules: RikikiRules, size: int, name: str, number: int
) -> int:
    """One player's points. Over `players` squared numbers it takes every seat under every dealer."""
    seat = number // players % players
    table = [one if place == seat else others for place in range(players)]
    return play_deal(table, rules, size, name, number).scores[seat]


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    return fmean(values), stdev(values) / sqrt(len(values))


def with_error(values: Sequence[float], digits: int = 2) -> str:
    mean, error = mean_and_error(values)
    return f"{mean:.{digits}f} ± {error:.{digits}f}"


def decide(view: RikikiView, seed: int) -> Move:
    """The first move of `estimate`, without the work of valuing the others when it is a sure one."""
    if len(view.legal) > 1 and not view.forehead:
        groups = equal_moves(view)
        log_odds = instinct(view, groups)
        if is_sure(view, log_odds):
            return groups[log_odds.argmax()][0]
    return estimate(view, seed)[0].move
