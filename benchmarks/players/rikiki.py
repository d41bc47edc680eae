"""How often `strong` makes its Rikiki bids, how it compares with others, and how long it thinks."""

from collections.abc import Sequence
from statistics import fmean, median

from benchmarks.players import rikiki_endings, rikiki_ismcts
from benchmarks.players.rikiki_deals import (
    Player,
    Timed,
    easy,
    frozen,
    mean_and_error,
    normal,
    play_deal,
    points_among,
    strong,
    with_error,
)
from bot.engine.computer import Level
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
# The rules' name, the rules, the size of the table, and how many deals.
_LADDER = (
    ("traditional", _TRADITIONAL, 4, 624),
    ("Oh Hell", PRESETS["oh_hell"].rules, 5, 500),
    ("Hungarian pack, must beat", RikikiRules(pack="hungarian", must_beat=True), 3, 450),
)
# The scoring, the hand size, and how many deals.
_ISMCTS = (("rikiki", 7, 800), ("rikiki", 10, 800), ("oh_hell", 7, 800), ("oh_hell", 10, 320))


def _print_exact_bids() -> None:
    print("| Hand | Deals | Exact bids, % | Tricks bid in all | Points a hand |")
    print("|---|---|---|---|---|")
    for size, name, deals in _EXACT_BIDS:
        results = [play_deal([strong] * 4, _TRADITIONAL, size, "exact", number) for number in range(deals)]
        exact = [100 * fmean(map(int.__eq__, result.bids, result.tricks)) for result in results]
        bids = [sum(result.bids) for result in results]
        points = [fmean(result.scores) for result in results]
        cells = (with_error(exact, 1), with_error(bids), with_error(points))
        print(f"| {name} | {deals:,} | {' | '.join(cells)} |", flush=True)


def _comparison(ours: Sequence[int], theirs: Sequence[int]) -> str:
    gains = [our - their for our, their in zip(ours, theirs, strict=True)]
    gain, error = mean_and_error(gains)
    cells = (
        f"{len(gains):,}",
        with_error(ours),
        with_error(theirs),
        with_error(gains),
        f"{gain / error:.1f}",
    )
    return " | ".join(cells)


def _through_the_hands(
    one: Player, others: Player, rules: RikikiRules, players: int, deals: int
) -> list[int]:
    top = rules.top_hand(players)
    return [
        points_among(one, others, players, rules, 1 + number % top, "ladder", number // top)
        for number in range(deals)
    ]


def _print_ladder() -> None:
    print(
        "| One | Among | Rules | Players | Deals | Its points | The lower level's | Gain | Standard errors |"
    )
    print("|---|---|---|---|---|---|---|---|---|")
    for higher, lower in ((normal, easy), (normal, frozen), (strong, normal)):
        for name, rules, players, deals in _LADDER:
            assert isinstance(rules, RikikiRules)
            ours, theirs = (_through_the_hands(one, lower, rules, players, deals) for one in (higher, lower))
            row = (
                f"`{higher.__name__}` | `{lower.__name__}` | {name} | {players} | {_comparison(ours, theirs)}"
            )
            print(f"| {row} |", flush=True)


def _print_ismcts() -> None:
    print("| Scoring | Hand | Deals | `strong` | ISMCTS | Gain | Standard errors |")
    print("|---|---|---|---|---|---|---|")
    for scoring, size, deals in _ISMCTS:
        rules = rikiki_ismcts.RULES.changed({"scoring": scoring})
        ours, theirs = (
            [points_among(one, frozen, 4, rules, size, "ismcts", number) for number in range(deals)]
            for one in (strong, rikiki_ismcts.ismcts)
        )
        print(f"| `{scoring}` | {size} cards | {_comparison(ours, theirs)} |", flush=True)


def _print_times() -> None:
    print("| Level | Decisions | Median | Mean | Most |")
    print("|---|---|---|---|---|")
    for computer in (Timed(Level.NORMAL), Timed(Level.STRONG)):
        for players in range(3, 8):
            for rules in (_TRADITIONAL, RikikiRules(bidding="hook", must_beat=True)):
                # The costliest sizes: the forehead, the largest that is played out from the bid, and the top.
                for size in (1, 3, rules.top_hand(players)):
                    for number in range(2):
                        play_deal([computer] * players, rules, size, "times", number)
        times = " | ".join(f"{summary(computer.thinking) * 1000:.2f}" for summary in (median, fmean, max))
        print(f"| `{computer.level}` | {len(computer.thinking):,} | {times} |", flush=True)


def main() -> None:
    print("Rikiki: points a hand, one level among the level below\n")
    _print_ladder()
    print("\nRikiki: the last deals\n")
    rikiki_endings.main()
    print("\nRikiki: milliseconds of CPU a decision\n")
    _print_times()
    print("\nRikiki: points a hand among three of 1.0.0's `normal`, under OpenSpiel's rules\n")
    _print_ismcts()
    print("\nRikiki: four `strong`, traditional rules\n")
    _print_exact_bids()
