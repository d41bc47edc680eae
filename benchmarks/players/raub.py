"""Measures how often each Raub level wins a game."""

from collections.abc import Sequence
from random import Random

from benchmarks.players.figures import print_head, print_row, with_error
from benchmarks.players.playing import Player, baseline, easy, normal, strong
from bot.engine.match import Match
from bot.engine.shuffle import deal_next
from bot.games.raub.game import RAUB
from bot.games.raub.rules import RaubRules

_MOST_DEALS = 2000
# The one measured, and how many games by the size of the table.
_DUELS = ((easy, {3: 300}), (normal, {3: 300}), (strong, {2: 100, 3: 120, 4: 60}))


def play_game(players: Sequence[Player], rules: RaubRules, seed: str) -> Match:
    """The same seed gives the same cards, whoever sits where. Seat 0 deals first."""
    match, rng = Match.new(RAUB, rules, len(players), 0), Random(seed)
    while not match.finished:
        if match.deal_number == _MOST_DEALS:
            raise RuntimeError(f"game {seed!r} does not finish")
        match = deal_next(match, seed.encode())
        while seats := match.to_move():
            match = match.apply(seats[0], players[seats[0]](match, seats[0], rng.getrandbits(32)))
    return match


def _percent_won(one: Player, players: int, number: int) -> float:
    """Plays one seed's cards once from every seat. A shared win is split."""
    wins = 0.0
    for seat in range(players):
        table = [one if place == seat else baseline for place in range(players)]
        winners = play_game(table, RaubRules(), f"duel {number}").winners
        wins += (seat in winners) / len(winners)
    return 100 * wins / players


def main() -> None:
    print_head("Raub: games won among the baseline", "One", "Players", "Games", "Wins, %")
    for one, sizes in _DUELS:
        for players, games in sizes.items():
            won = [_percent_won(one, players, number) for number in range(games // players)]
            print_row(one.__name__, players, games, with_error(won, 1))
