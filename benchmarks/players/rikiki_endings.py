"""Measures what playing to win the last deals brings `strong`, against playing them for points."""

from dataclasses import replace

from benchmarks.players.figures import gain, print_head, print_row, with_error
from benchmarks.players.playing import Player, baseline, played
from benchmarks.players.rikiki_deals import decide, strong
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
    """Plays as `strong` does when told that this is the first deal."""
    view = match.view(seat)
    assert isinstance(view, RikikiView)
    return decide(replace(view, standing=view.standing._replace(deal_number=1)), seed)


def _played_on(match: Match, one: Player, deals: int, seed: str) -> Match:
    """Plays until that many deals are done. Seat 0 is `one`, and the others are the baseline."""
    while len(match.results) < deals:
        table = [one, *[baseline] * (_PLAYERS - 1)]
        match = played(deal_next(match, seed.encode()), table, f"{seed} {match.deal_number}")
    return match


def _endings(rules: RikikiRules, number: int) -> list[Match]:
    """The baseline plays up to the last deals, and `strong` finishes twice: to win, and for points."""
    seed, deals = f"ending {number}", len(rules.hand_sizes(_PLAYERS))
    match = _played_on(
        Match.new(RIKIKI, rules, _PLAYERS, number % _PLAYERS), baseline, deals - race.LAST_DEALS, seed
    )
    return [_played_on(match, one, deals, seed) for one in (strong, for_points)]


def _compare(preset: str, games: int) -> None:
    pairs = [_endings(PRESETS[preset].rules, number) for number in range(games)]
    wins = [[100 * (0 in match.winners) / len(match.winners) for match in pair] for pair in pairs]
    to_win, otherwise = zip(*wins, strict=True)
    points = gain(*zip(*([match.totals[0] for match in pair] for pair in pairs), strict=True))
    print_row(preset, games, with_error(to_win, 1), with_error(otherwise, 1), gain(to_win, otherwise), points)


def main() -> None:
    columns = ("Rules", "Games", "Wins, playing to win, %", "For points, %", "Gain", "Points")
    print_head("Rikiki: `strong` in the last deals", *columns)
    for preset, games in _ROWS:
        _compare(preset, games)
