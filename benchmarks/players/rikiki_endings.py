"""What playing to win the last deals brings `strong`, against playing them for points."""

from dataclasses import replace
from random import Random

from benchmarks.players.rikiki_deals import Player, Timed, decide, mean_and_error, normal, strong, with_error
from bot.engine.computer import Level
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.shuffle import deal_next
from bot.games.rikiki.computer import race
from bot.games.rikiki.game import RIKIKI
from bot.games.rikiki.rules import PRESETS, RikikiRules
from bot.games.rikiki.view import RikikiView

_PLAYERS = 4
# The preset, and how many games.
_ROWS = (("quick", 6000), ("traditional", 100))


def for_points(match: Match, seat: int, seed: int) -> Move:
    """`strong`, told that this is the first deal."""
    view = match.view(seat)
    assert isinstance(view, RikikiView)
    return decide(replace(view, standing=view.standing._replace(deal_number=1)), seed)


def _played_on(match: Match, one: Player, deals: int, seed: str) -> Match:
    """Until that many deals are done. Seat 0 is `one`, and the others are `normal`."""
    while len(match.results) < deals:
        match, rng = deal_next(match, seed.encode()), Random(f"{seed} {match.deal_number}")
        while seats := match.to_move():
            player = normal if seats[0] else one
            match = match.apply(*(match.forced() or (seats[0], player(match, seats[0], rng.getrandbits(31)))))
    return match


def endings(rules: RikikiRules, number: int, name: str = "ending") -> list[Match]:
    """One game, which `normal` plays up to the last deals, finished to win and finished for points."""
    seed, deals = f"{name} {number}", len(rules.hand_sizes(_PLAYERS))
    match = _played_on(
        Match.new(RIKIKI, rules, _PLAYERS, number % _PLAYERS), normal, deals - race.LAST_DEALS, seed
    )
    return [_played_on(match, one, deals, seed) for one in (strong, for_points)]


def print_row(preset: str, games: int, name: str = "ending") -> None:
    pairs = [endings(PRESETS[preset].rules, number, name) for number in range(games)]
    wins = [[100 * (0 in match.winners) / len(match.winners) for match in pair] for pair in pairs]
    gains = [to_win - otherwise for to_win, otherwise in wins]
    gain, error = mean_and_error(gains)
    points = [to_win.totals[0] - otherwise.totals[0] for to_win, otherwise in pairs]
    cells = (*(with_error(column, 1) for column in zip(*wins, strict=True)), with_error(gains, 1))
    print(
        f"| {preset} | {games} | {' | '.join(cells)} | {gain / error:.1f} | {with_error(points, 1)} |",
        flush=True,
    )


def _longest_thought() -> float:
    """Over the top hand of every size of table, where most is left to play out."""
    timed = Timed(Level.STRONG)
    for players in RIKIKI.players:
        rules = RikikiRules()
        deals = len(rules.hand_sizes(players))
        match = _played_on(Match.new(RIKIKI, rules, players, 0), normal, deals - 1, "times")
        _played_on(match._replace(totals=(0,) * players), timed, deals, "times")
    return max(timed.thinking)


def main() -> None:
    print("| Rules | Games | Wins, playing to win, % | For points, % | Gain | Standard errors | Points |")
    print("|---|---|---|---|---|---|---|")
    for preset, games in _ROWS:
        print_row(preset, games)
    print(f"\nA decision with the game at stake took {_longest_thought() * 1000:.0f} ms of CPU at most.")
