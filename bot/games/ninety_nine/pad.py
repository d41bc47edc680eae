"""Ninety-Nine on the score pad. Its bids are secret, so everything is asked after the play."""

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
    took_and_bid,
)
from bot.games.ninety_nine.rules import ALL_TRICKS, FIXED_DEALS, TARGET, TRICKS, NinetyNineRules
from bot.games.ninety_nine.scoring import NinetyNineResult, Premium, scores, trumps_after

_PREMIUMS = {"none": N_("No"), "declare": N_("Declare"), "reveal": N_("Reveal")}
_WHO = {"declare": N_("Who declared?"), "reveal": N_("Who revealed?")}
_WHAT_THEY_ARE = Phrase(N_("**Declare** shows the bid before the play, and **Reveal** the hand too."))


def outline(rules: NinetyNineRules, players: int) -> Outline:
    if rules.length == "fixed":
        return Outline(deals=FIXED_DEALS[players])
    return Outline(goal=Phrase(N_("The game ends at {target} points."), {"target": TARGET}))


def ask(
    rules: NinetyNineRules, players: int, dealer: int, results: Sequence[NinetyNineResult]
) -> Asking[NinetyNineResult]:
    order, trumps = seats_after(dealer, players), trumps_after(rules, results)
    facts = [Phrase(N_("Trumps: **{suit}**") if trumps else N_("This deal has no trumps."), suit=trumps)]
    hints = [Phrase(N_("Bids are secret, so enter them after the play."))]
    if TRICKS[players] == ALL_TRICKS:
        hints.append(Phrase(N_("A bid of 0 also stands for all 10 tricks.")))

    bids: dict[int, int] = {}
    for seat in order:
        bids[seat] = yield Question(
            N_("How many tricks did {name} bid?"),
            range(ALL_TRICKS),
            seat,
            facts=facts,
            so_far=bids_so_far(bids),
            hints=hints,
        )
    taken = yield from ask_tricks(order, TRICKS[players], bids, facts)

    so_far, premium = {seat: took_and_bid(taken[seat], bids[seat]) for seat in order}, None
    verb = yield Question(
        N_("Did anyone declare or reveal?"),
        list(_PREMIUMS),
        labels=_PREMIUMS,
        facts=facts,
        so_far=so_far,
        hints=[_WHAT_THEY_ARE],
    )
    if verb in _WHO:
        seat = yield Question(
            _WHO[verb], range(players), is_answered_with_a_seat=True, facts=facts, so_far=so_far
        )
        premium = Premium(seat, verb)
    points = scores(by_seat(bids), by_seat(taken), premium)
    return NinetyNineResult(dealer, by_seat(taken), points, trumps, by_seat(bids), premium)
