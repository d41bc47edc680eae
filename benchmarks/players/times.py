"""Measures the CPU time of a decision, in whole games at every size of table and under every preset."""

from statistics import fmean, quantiles
from time import process_time
from typing import Any

from benchmarks.players.figures import print_head, print_row
from benchmarks.players.playing import baseline, played
from bot.engine.computer import Level, choose
from bot.engine.game import Game
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.shuffle import deal_next
from bot.games.registry import GAMES

_GAMES_FOR_A_TABLE = {Level.NORMAL: 2, Level.STRONG: 1}


def _milliseconds(game: Game[Any, Any], level: Level) -> list[float]:
    """Times seat 0's choices, among baseline players."""
    times = []

    def timed(match: Match, seat: int, seed: int) -> Move:
        view = match.view(seat)
        if not times:
            choose(view, level, seed)  # This loads the networks, which a process does only once.
        started = process_time()
        move = choose(view, level, seed)
        if len(view.legal) > 1:
            times.append(1000 * (process_time() - started))
        return move

    for players in game.players:
        for name, preset in game.presets.items():
            for number in range(_GAMES_FOR_A_TABLE[level]):
                seed = f"times {players} {name} {number}"
                match = Match.new(game, preset.rules, players, number % players)
                while not match.finished:
                    match = played(
                        deal_next(match, seed.encode()), [timed, *[baseline] * (players - 1)], seed
                    )
    return times


def main() -> None:
    print_head("Milliseconds of CPU a decision", "Game", "Level", "Decisions", "Mean", "99.9%", "Most")
    for level in _GAMES_FOR_A_TABLE:
        for game in GAMES.values():
            times = _milliseconds(game, level)
            figures = (fmean(times), quantiles(times, n=1000, method="inclusive")[-1], max(times))
            print_row(game.title, f"`{level}`", f"{len(times):,}", *(f"{figure:.2f}" for figure in figures))


if __name__ == "__main__":
    main()
