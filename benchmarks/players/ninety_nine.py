"""How often each level makes its Ninety-Nine bids, what its premiums earn, and how long it thinks."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random
from statistics import fmean, median

from benchmarks.players.rikiki_deals import Player, Timed, mean_and_error, with_error
from bot.engine.computer import Level, estimate
from bot.engine.match import Match
from bot.engine.shuffle import deal_next
from bot.games.ninety_nine.game import NINETY_NINE
from bot.games.ninety_nine.rules import NEXT_TRUMPS, NinetyNineRules
from bot.games.ninety_nine.scoring import NinetyNineResult

_EASY, _NORMAL, _STRONG = map(Timed, Level)
# The one measured, the others, the size of the table, and how many deals.
_LADDER = (
    (_NORMAL, _EASY, 3, 1800),
    (_NORMAL, _EASY, 4, 1600),
    (_STRONG, _NORMAL, 3, 450),
    (_STRONG, _NORMAL, 4, 320),
)
_OWN_KIND = ((_EASY, 3, 1000), (_NORMAL, 3, 1000), (_NORMAL, 4, 500), (_STRONG, 3, 600), (_STRONG, 4, 120))
_PREMIUMS = 100


def played(match: Match, players: Sequence[Player], seed: str) -> Match:
    """To the end of the deal in hand."""
    rng = Random(seed)
    while seats := match.to_move():
        seat, move = match.forced() or (seats[0], players[seats[0]](match, seats[0], rng.getrandbits(31)))
        match = match.apply(seat, move)
    return match


def _dealt(players: int, number: int, name: str) -> Match:
    match = deal_next(Match.new(NINETY_NINE, NinetyNineRules(), players, 0), f"{name} {number}".encode())
    return match._replace(deal=match.deal._replace(trumps=NEXT_TRUMPS[number % len(NEXT_TRUMPS)]))


def paired_deal(one: Player, others: Player, players: int, number: int) -> tuple[int, NinetyNineResult]:
    """The number fixes the cards, and takes the one measured through every seat and every kind of trumps."""
    seed, seat = f"ladder {number}", number % players
    match = _dealt(players, number, "ladder")
    return seat, played(match, [one if at == seat else others for at in range(players)], seed).results[0]


def _deals_of_games(player: Player, players: int) -> Iterator[tuple[int, NinetyNineResult]]:
    """Whole games to 100, so that trumps come as they do in play. Each deal comes with its game's number."""
    for number in count():
        match = Match.new(NINETY_NINE, NinetyNineRules(), players, number % players)
        while not match.finished:
            seed = f"game {number} {match.deal_number}"
            match = played(deal_next(match, f"game {number}".encode()), [player] * players, seed)
            yield number, match.results[-1]


def _print_ladder() -> None:
    print("| One | Among | Players | Deals | Made, % | The lower level's | Points gained | Standard errors |")
    print("|---|---|---|---|---|---|---|---|")
    for higher, lower, players, deals in _LADDER:
        runs = [[paired_deal(one, lower, players, at) for at in range(deals)] for one in (higher, lower)]
        made = [with_error([100 * deal.made[seat] for seat, deal in run], 1) for run in runs]
        gains = [
            ours.scores[seat] - theirs.scores[seat] for (seat, ours), (_, theirs) in zip(*runs, strict=True)
        ]
        gain, error = mean_and_error(gains)
        cells = (f"`{higher.level}`", f"`{lower.level}`", players, f"{deals:,}", *made, with_error(gains, 1))
        print("|", *(f"{cell} |" for cell in cells), f"{gain / error:.1f} |", flush=True)


def _print_own_kind() -> None:
    print("| Level | Players | Deals | Bids made, % | Deals a game | Premiums | Premiums won, % |")
    print("|---|---|---|---|---|---|---|")
    for player, players, deals in _OWN_KIND:
        games, results = zip(*islice(_deals_of_games(player, players), deals), strict=True)
        won = [100 * deal.made[deal.premium.seat] for deal in results if deal.premium]
        made = with_error([100 * fmean(deal.made) for deal in results], 1)
        length = f"{games.index(games[-1]) / games[-1]:.1f}"
        cells = (f"`{player.level}`", players, f"{deals:,}", made, length, len(won))
        print(
            "|", *(f"{cell} |" for cell in cells), f"{with_error(won, 1) if won[1:] else '–'} |", flush=True
        )


def _lead(deal: NinetyNineResult, seat: int) -> float:
    return deal.scores[seat] - fmean(score for at, score in enumerate(deal.scores) if at != seat)


def _premium_gains() -> Iterator[float]:
    """Each deal in which `strong` offers one is also played with its best plain bid, among its own kind."""
    for number in count():
        match, seat = _dealt(3, number, "premium"), number % 3
        best, *others = (one.move for one in estimate(match.view(seat), number))
        if best.verb != "bid":
            moves = (best, next(move for move in others if move.verb == "bid"))
            offered, plain = (played(match.apply(seat, one), [_STRONG] * 3, str(number)) for one in moves)
            yield _lead(offered.results[0], seat) - _lead(plain.results[0], seat)


def _print_times() -> None:
    print("| Level | Decisions | Median | Mean | Most |")
    print("|---|---|---|---|---|")
    for player in (_NORMAL, _STRONG):
        times = " | ".join(f"{summary(player.thinking) * 1000:.1f}" for summary in (median, fmean, max))
        print(f"| `{player.level}` | {len(player.thinking):,} | {times} |")


def main() -> None:
    print("Ninety-Nine: one level among the level below\n")
    _print_ladder()
    print("\nNinety-Nine: a table of one level, in games to 100\n")
    _print_own_kind()
    gains = list(islice(_premium_gains(), _PREMIUMS))
    print(f"\nOver {_PREMIUMS} premiums, each added {with_error(gains, 1)} points to its lead")
    print("\nNinety-Nine: milliseconds of CPU a decision, over all of the above\n")
    _print_times()
