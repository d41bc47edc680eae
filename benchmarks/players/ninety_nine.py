"""Measures how the Ninety-Nine levels compare, and what `strong`'s premiums earn."""

from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from statistics import fmean

from benchmarks.players.figures import gain, print_head, print_row, with_error
from benchmarks.players.playing import Player, baseline, easy, normal, played, strong
from bot.engine.computer import estimate
from bot.engine.match import Match
from bot.engine.shuffle import deal_next
from bot.games.ninety_nine.game import NINETY_NINE
from bot.games.ninety_nine.rules import NEXT_TRUMPS, NinetyNineRules
from bot.games.ninety_nine.scoring import NinetyNineResult

# The one measured, the others, and how many deals by the size of the table.
_LADDER = (
    (easy, baseline, {3: 900}),
    (normal, baseline, {3: 900, 4: 800}),
    (strong, baseline, {3: 450, 4: 320}),
    (strong, normal, {3: 450}),
)
_PREMIUMS = 100


def _dealt(players: int, number: int, name: str) -> Match:
    match = deal_next(Match.new(NINETY_NINE, NinetyNineRules(), players, 0), f"{name} {number}".encode())
    return match._replace(deal=match.deal._replace(trumps=NEXT_TRUMPS[number % len(NEXT_TRUMPS)]))


@cache
def points_among(one: Player, others: Player, players: int, number: int) -> int:
    """The number fixes the cards, and takes the one measured through every seat and every kind of trumps."""
    seat = number % players
    table = [one if at == seat else others for at in range(players)]
    return played(_dealt(players, number, "ladder"), table, f"ladder {number}").results[0].scores[seat]


def print_ladder() -> None:
    print_head("Ninety-Nine: points a deal gained", "One", "Among", "Players", "Deals", "Gain")
    for one, others, sizes in _LADDER:
        for players, deals in sizes.items():
            runs = (
                [points_among(each, others, players, at) for at in range(deals)] for each in (one, others)
            )
            print_row(one.__name__, others.__name__, players, f"{deals:,}", gain(*runs))


def _lead(deal: NinetyNineResult, seat: int) -> float:
    return deal.scores[seat] - fmean(score for at, score in enumerate(deal.scores) if at != seat)


def _premium_gains() -> Iterator[float]:
    """Each deal in which `strong` offers one is also played with its best plain bid, among its own kind."""
    for number in count():
        match, seat = _dealt(3, number, "premium"), number % 3
        best, *others = (one.move for one in estimate(match.view(seat), number))
        if best.verb != "bid":
            moves = (best, next(move for move in others if move.verb == "bid"))
            offered, plain = (played(match.apply(seat, one), [strong] * 3, str(number)) for one in moves)
            yield _lead(offered.results[0], seat) - _lead(plain.results[0], seat)


def main() -> None:
    print_ladder()
    gains = list(islice(_premium_gains(), _PREMIUMS))
    print(f"\nOver {_PREMIUMS} premiums, each added {with_error(gains, 1)} points to `strong`'s lead.")
