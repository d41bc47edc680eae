"""Measures how often Review finds fault with good and with middling play, and what a review costs."""

import asyncio
import hashlib
import statistics
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

import click

from benchmarks.players.playing import TABLE_SIZES, Player, baseline, strong
from bot.engine import shuffle
from bot.engine.match import Match
from bot.engine.review import review
from bot.games.registry import GAMES

P = ParamSpec("P")
T = TypeVar("T")

# Far from the seeds that a review uses, so that it never repeats the player's own search.
_FIRST_SEED = 10**6


def _played(name: str, player: Player, number: int) -> Match:
    """Seat 0 is `player`, and the others are the baseline."""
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
            match = match.apply(seat, (baseline if seat else player)(match, seat, seed))
    return match


async def _here(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return work(*args, **kwargs)


@click.command(help=__doc__)
@click.option("--games", default=20, show_default=True, type=click.IntRange(1), help="For each row.")
def main(games: int) -> None:
    click.echo(
        "| Game | Player | Decisions | Shown | Reviews that show any | Median cost shown | CPU a review |"
    )
    for name in TABLE_SIZES:
        for player in (strong, baseline):
            matches = [_played(name, player, number) for number in range(games)]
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
                f"| {GAMES[name].title} | `{player.__name__}` | {examined:,} | {len(losses)} "
                f"| {sum(bool(one.mistakes) for one in reviews)} of {games} | {cost} | {seconds:.1f} s |"
            )


if __name__ == "__main__":
    main()
