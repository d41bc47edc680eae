"""How often Review finds fault with each level's play, and what a review costs."""

import asyncio
import hashlib
import os
import statistics
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

import click

from bot.engine import shuffle
from bot.engine.computer import Level, choose
from bot.engine.match import Match
from bot.engine.review import review
from bot.games.registry import GAMES

P = ParamSpec("P")
T = TypeVar("T")

TABLE_SIZES = {"raub": 3, "rikiki": 4, "ninety_nine": 3}
# Far from the seeds that a review uses, so that it never repeats the player's own search.
_FIRST_SEED = 10**6


def _played(name: str, level: Level, number: int) -> Match:
    """Seat 0 plays at `level`, and the others at `normal`."""
    game, players = GAMES[name], TABLE_SIZES[name]
    secret = hashlib.sha256(f"review/{name}/{number}".encode()).digest()
    match, seed = Match.new(game, game.rules_model(), players, number % players), _FIRST_SEED * (number + 1)
    while not match.finished:
        if match.awaits_deal:
            match = shuffle.deal_next(match, secret)
        elif forced := match.forced():
            match = match.apply(*forced)
        else:
            seat, seed = match.to_move()[0], seed + 1
            match = match.apply(seat, choose(match.view(seat), Level.NORMAL if seat else level, seed))
    return match


async def _here(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return work(*args, **kwargs)


@click.command(help=__doc__)
@click.option("--games", default=20, show_default=True, type=click.IntRange(1), help="For each row.")
def main(games: int) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    click.echo(
        "| Game | Player | Decisions | Shown | Reviews that show any | Median cost shown | CPU a review |"
    )
    for name in TABLE_SIZES:
        for level in (Level.STRONG, Level.NORMAL):
            matches = [_played(name, level, number) for number in range(games)]
            started = time.process_time()
            reviews = [
                asyncio.run(review(match, 0, [[True] * len(deal.moves) for deal in match.log], _here))
                for match in matches
            ]
            seconds = (time.process_time() - started) / games
            losses = [mistake.loss for one in reviews for mistake in one.mistakes]
            examined = sum(one.examined for one in reviews)
            cost = f"{statistics.median(losses):.1f}" if losses else "–"
            click.echo(
                f"| {GAMES[name].title} | `{level}` | {examined:,} | {len(losses)} "
                f"| {sum(bool(one.mistakes) for one in reviews)} of {games} | {cost} | {seconds:.1f} s |"
            )


if __name__ == "__main__":
    main()
