"""Measures how the Rikiki levels compare with others, and how often `strong` makes its bids."""

from functools import cache
from statistics import fmean

from benchmarks.players import rikiki_endings, rikiki_ismcts
from benchmarks.players.figures import gain, print_head, print_row, with_error
from benchmarks.players.playing import Player, baseline, easy, normal
from benchmarks.players.rikiki_deals import play_deal, points_among, strong
from bot.games.rikiki.rules import PRESETS, RikikiRules

_TRADITIONAL = RikikiRules()
# The hand size, its name, and how many deals.
_EXACT_BIDS = (
    (1, "forehead", 10_000),
    (3, "3 cards", 1000),
    (7, "7 cards", 1000),
    (10, "10 cards", 1000),
    (13, "13 cards, no trumps", 1000),
)
# The rules' name, the rules, and the size of the table.
_TABLES = (
    ("traditional", _TRADITIONAL, 4),
    ("Oh Hell", PRESETS["oh_hell"].rules, 5),
    ("Hungarian pack, must beat", RikikiRules(pack="hungarian", must_beat=True), 3),
)
# The one measured, the others, and how many deals at the first of those tables, or at each.
_LADDER = (
    (easy, baseline, (624,)),
    (normal, baseline, (1040, 1000, 900)),
    (strong, baseline, (624, 500, 450)),
    (strong, normal, (624,)),
)
_ISMCTS_CARDS, _ISMCTS_DEALS = 7, 400


@cache
def _points(one: Player, others: Player, rules: RikikiRules, players: int, number: int) -> int:
    """The numbers go through every size of hand in turn."""
    top = rules.top_hand(players)
    return points_among(one, others, players, rules, 1 + number % top, "ladder", number // top)


def print_ladder() -> None:
    print_head("Rikiki: points a hand gained", "One", "Among", "Rules", "Players", "Deals", "Gain")
    for one, others, sizes in _LADDER:
        for (name, rules, players), deals in zip(_TABLES, sizes, strict=False):
            runs = (
                [_points(each, others, rules, players, at) for at in range(deals)] for each in (one, others)
            )
            print_row(one.__name__, others.__name__, name, players, f"{deals:,}", gain(*runs))


def print_ismcts() -> None:
    print_head("Rikiki: points a hand among the baseline", "Cards", "Deals", "`strong`", "ISMCTS", "Gain")
    rules, size = rikiki_ismcts.RULES, _ISMCTS_CARDS
    ours, theirs = (
        [points_among(one, baseline, 4, rules, size, "ismcts", number) for number in range(_ISMCTS_DEALS)]
        for one in (strong, rikiki_ismcts.ismcts)
    )
    print_row(size, _ISMCTS_DEALS, with_error(ours), with_error(theirs), gain(ours, theirs))


def print_exact_bids() -> None:
    print_head(
        "Rikiki: four `strong`", "Hand", "Deals", "Exact bids, %", "Tricks bid in all", "Points a hand"
    )
    for size, name, deals in _EXACT_BIDS:
        results = [play_deal([strong] * 4, _TRADITIONAL, size, "exact", number) for number in range(deals)]
        exact = [100 * fmean(map(int.__eq__, result.bids, result.tricks)) for result in results]
        bids = [sum(result.bids) for result in results]
        points = [fmean(result.scores) for result in results]
        print_row(name, f"{deals:,}", with_error(exact, 1), with_error(bids), with_error(points))


def main() -> None:
    print_ladder()
    rikiki_endings.main()
    print_ismcts()
    print_exact_bids()
