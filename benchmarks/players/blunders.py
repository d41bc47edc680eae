"""Lets `strong` review `normal`'s decisions, and prints what each kind costs, now and in 1.0.0."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import click

from benchmarks.players import raub_1_0_0, rikiki_1_0_0
from benchmarks.players.review import TABLE_SIZES
from benchmarks.players.rikiki_deals import with_error
from bot.engine.computer import Level, choose, estimate
from bot.engine.game import View
from bot.engine.match import Match
from bot.engine.shuffle import deal_next
from bot.games.registry import GAMES

_NORMAL_OF_1_0_0 = {"raub": raub_1_0_0.normal, "rikiki": rikiki_1_0_0.normal}


def _decisions(name: str) -> Iterator[View[Any]]:
    """Seat 0's, in games of `normal` players."""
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
    click.echo("| Game | Decision | Reviewed | Points lost in 100 | By 1.0.0 | Saved |")
    for name in TABLE_SIZES:
        frozen, kinds = _NORMAL_OF_1_0_0.get(name), defaultdict(list)
        for seed, view in enumerate(islice(_decisions(name), decisions)):
            losses = {one.move: 100 * one.loss for one in estimate(view, seed)}
            now = losses[choose(view, Level.NORMAL, 0)]
            row = (now, then := losses[frozen(view)], then - now) if frozen else (now,)
            for kind in ("all", _kind(view)):
                kinds[kind].append(row)
        for kind, rows in kinds.items():
            if len(rows) > 1:
                cells = " | ".join(with_error(column, 1) for column in zip(*rows, strict=True))
                click.echo(f"| {GAMES[name].title} | {kind} | {len(rows):,} | {cells} |")


if __name__ == "__main__":
    main()
