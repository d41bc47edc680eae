"""Lets `strong` review `normal`'s decisions, and prints what each kind costs, beside the baseline."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import click

from benchmarks.players.figures import print_head, print_row, with_error
from benchmarks.players.playing import TABLE_SIZES, baseline_move
from bot.engine.computer import Level, choose, estimate
from bot.engine.game import View
from bot.engine.match import Match
from bot.engine.shuffle import deal_next
from bot.games.registry import GAMES


def _decisions(name: str) -> Iterator[View[Any]]:
    """Yields seat 0's choices, in games of `normal` players."""
    game, players = GAMES[name], TABLE_SIZES[name]
    for number in count():
        match = Match.new(game, game.rules_model(), players, number % players)
        while not match.finished:
            match = deal_next(match, f"blunders {number}".encode())
            while seats := match.to_move():
                view = match.view(seats[0])
                if view.seat == 0 and len(view.legal) > 1:
                    yield view
                match = match.apply(*(match.forced() or (seats[0], choose(view, Level.NORMAL, 0))))


def _kind(view: View[Any]) -> str:
    if view.duty:
        return "later card" if view.trick else "lead"
    return " or ".join(dict.fromkeys(move.verb for move in view.legal))


@click.command(help=__doc__)
@click.option("--decisions", default=3000, show_default=True, type=click.IntRange(100), help="For each game.")
def main(decisions: int) -> None:
    print_head(
        "Points lost in 100 decisions", "Game", "Decision", "Reviewed", "`normal`", "Baseline", "`strong`"
    )
    for name in TABLE_SIZES:
        kinds = defaultdict(list)
        for seed, view in enumerate(islice(_decisions(name), decisions)):
            losses = {one.move: 100 * one.loss for one in estimate(view, seed)}
            # `strong` searches again with another seed, which shows how much of a loss is noise.
            again = choose(view, Level.STRONG, decisions + seed)
            row = [losses[move] for move in (choose(view, Level.NORMAL, 0), baseline_move(view), again)]
            for kind in ("all", _kind(view)):
                kinds[kind].append(row)
        for kind, rows in kinds.items():
            if len(rows) > 1:
                cells = (with_error(column, 1) for column in zip(*rows, strict=True))
                print_row(GAMES[name].title, kind, f"{len(rows):,}", *cells)


if __name__ == "__main__":
    main()
