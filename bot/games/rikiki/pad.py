"""Rikiki on the score pad: each bid, and after the play each player's tricks."""

from collections.abc import Sequence

from bot.engine.house_rules import N_
from bot.engine.questions import (
    Asking,
    Outline,
    Phrase,
    Question,
    ask_tricks,
    bids_so_far,
    by_seat,
    seats_after,
)
from bot.games.rikiki.rules import RikikiRules
from bot.games.rikiki.view import RikikiResult

_BARRED = N_("The dealer may not bid {number}: the bids would add up to the tricks.")
_PLAY_FIRST = Phrase(N_("Play the deal, then enter the tricks."))


def outline(rules: RikikiRules, players: int) -> Outline:
    return Outline(deals=len(rules.hand_sizes(players)))


def ask(
    rules: RikikiRules, players: int, dealer: int, results: Sequence[RikikiResult]
) -> Asking[RikikiResult]:
    size, order = rules.hand_sizes(players)[len(results)], seats_after(dealer, players)
    facts = [] if rules.has_trumps(players, size) else [Phrase(N_("This deal has no trumps."))]
    if rules.is_on_the_forehead(size, is_first=not results):
        facts.append(Phrase(N_("In this deal you see everyone's card but your own.")))

    bids: dict[int, int] = {}
    for seat in order:
        barred = rules.barred_bid(size, [bids.get(one) for one in order])
        bids[seat] = yield Question(
            N_("How many tricks does {name} bid?"),
            [bid for bid in range(size + 1) if bid != barred],
            seat,
            facts=facts,
            so_far=bids_so_far(bids),
            hints=[] if barred is None else [Phrase(_BARRED, {"number": barred})],
        )

    total = Phrase(N_("Tricks bid in all: {total}"), {"total": sum(bids.values())})
    tricks = by_seat((yield from ask_tricks(order, size, bids, [*facts, total], _PLAY_FIRST)))
    return RikikiResult(dealer, tricks, tuple(map(rules.score, by_seat(bids), tricks)), size, by_seat(bids))
