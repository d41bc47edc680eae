"""How the Raub levels fare against each other, how long their games last, and how long `strong` thinks."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from benchmarks.players import raub_1_0_0
from benchmarks.players.rikiki_deals import mean_and_error, with_error
from bot.engine.computer import Level, choose
from bot.engine.match import Match
from bot.engine.shuffle import deal_next
from bot.games.raub.game import RAUB
from bot.games.raub.rules import PRESETS, RaubRules

FROZEN = "normal of 1.0.0"
"""Stands wherever a level may."""

_MOST_DEALS = 2000
_TRADITIONAL = RaubRules()
_HOUSE_RULES = RaubRules(must_beat=True, last_must_follow=True, rob="ace_king")
_EASY, _NORMAL, _STRONG = Level

# One player, all the others, the size of the table, the preset, and how many games.
_DUELS = (
    (_STRONG, FROZEN, 3, "traditional", 900),
    (_NORMAL, FROZEN, 3, "traditional", 900),
    (_NORMAL, _EASY, 2, "traditional", 300),
    (_NORMAL, _EASY, 3, "traditional", 300),
    (_NORMAL, _EASY, 4, "traditional", 200),
    (_NORMAL, _EASY, 2, "ace_king", 300),
    (_STRONG, _NORMAL, 2, "traditional", 100),
    (_STRONG, _NORMAL, 3, "traditional", 120),
    (_STRONG, _NORMAL, 4, "traditional", 60),
    (_STRONG, _NORMAL, 2, "ace_king", 100),
)
_GAMES_FOR_LENGTH = {_EASY: 40, _NORMAL: 40, _STRONG: 3}


class Played(NamedTuple):
    match: Match
    thinking: list[float]
    """The CPU seconds that each of `strong`'s searches took."""


def play_game(levels: Sequence[str], rules: RaubRules, seed: str) -> Played:
    """The same seed gives the same cards, whoever sits where. Seat 0 deals first."""
    match, rng, thinking = Match.new(RAUB, rules, len(levels), 0), Random(seed), []
    while not match.finished:
        if match.deal_number == _MOST_DEALS:
            raise RuntimeError(f"game {seed!r} of {', '.join(levels)} does not finish")
        match = deal_next(match, seed.encode())
        while seats := match.to_move():
            seat, view, started = seats[0], match.view(seats[0]), process_time()
            level, seed_of_move = levels[seat], rng.getrandbits(32)
            move = raub_1_0_0.normal(view) if level == FROZEN else choose(view, Level(level), seed_of_move)
            if level is _STRONG and len(view.legal) > 1:
                thinking.append(process_time() - started)
            match = match.apply(seat, move)
    return Played(match, thinking)


def duel(
    one: str, others: str, players: int, preset: str, games: int, thinking: list[float]
) -> tuple[float, float]:
    """The share of games won, and its standard error. Each seed is played once from every seat."""
    shares = []
    for number in range(games // players):
        wins = 0.0
        for seat in range(players):
            levels = [one if place == seat else others for place in range(players)]
            game = play_game(levels, PRESETS[preset].rules, f"duel {number}")
            wins += (seat in game.match.winners) / len(game.match.winners)
            thinking += game.thinking
        shares.append(wins / players)
    return mean_and_error(shares)


def _print_duels(thinking: list[float]) -> None:
    print("| One | Against | Players | Rules | Games | Wins | Even share | Standard errors above it |")
    print("|---|---|---|---|---|---|---|---|")
    for one, others, players, preset, games in _DUELS:
        share, error = duel(one, others, players, preset, games, thinking)
        print(
            f"| `{one}` | `{others}` | {players} | {preset} | {games} | {share:.1%} ± {error * 100:.1f} "
            f"| {1 / players:.1%} | {(share - 1 / players) / error:.1f} |",
            flush=True,
        )


def _print_lengths(thinking: list[float]) -> None:
    print("| Table | Rules | Games at each size | 2 players | 3 players | 4 players |")
    print("|---|---|---|---|---|---|")
    for level, games in _GAMES_FOR_LENGTH.items():
        for name, rules in (("traditional", _TRADITIONAL), ("three house rules", _HOUSE_RULES)):
            cells = []
            for players in RAUB.players:
                played = [play_game([level] * players, rules, f"length {number}") for number in range(games)]
                thinking += [seconds for game in played for seconds in game.thinking]
                deals = [game.match.deal_number for game in played]
                cells.append(f"{with_error(deals, 1)} ({max(deals)})")
            print(f"| all `{level}` | {name} | {games} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    # The first search also loads numpy and builds its tables, which a worker does only once.
    play_game([_STRONG, _STRONG], RaubRules(start=5), "warm-up")
    thinking: list[float] = []
    print("Raub: games won\n")
    _print_duels(thinking)
    print("\nRaub: deals a game (the longest game)\n")
    _print_lengths(thinking)
    print(
        f"\nRaub: `strong` took {fmean(thinking) * 1000:.1f} ms of CPU a decision "
        f"and {max(thinking) * 1000:.0f} ms at most, over {len(thinking):,} decisions."
    )


if __name__ == "__main__":
    main()
