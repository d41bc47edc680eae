"""Raub on the score pad: the kind of deal, its declarer, and the others' tricks or folds."""

from collections.abc import Sequence

from bot.engine.house_rules import N_
from bot.engine.questions import HOW_MANY_TRICKS, Asking, Outline, Phrase, Question, seats_after, tricks_left
from bot.games.raub.rules import HAND_SIZE, RaubRules
from bot.games.raub.scoring import RaubResult, Role, is_last_not_folded, scores, use_refa

_KINDS = {"accepted": N_("Ordinary"), "raub": "Raub", "muss": "Muss", "refa": "Refa"}
_WHAT_THEY_ARE = (
    Phrase(N_("**Ordinary:** someone accepted a turned card as trumps.")),
    Phrase(N_("**Raub:** the dealer accepted that card before seeing their own hand.")),
    Phrase(N_("**Muss:** a turned seven set trumps, and nobody could fold.")),
    Phrase(N_("**Refa:** all passed.")),
)
_DOUBLE_UNLESS = Phrase(N_("After a Refa, this deal counts **double**, unless it is a Muss."))
_MORE_WAITING = N_("More Refas waiting: {number}")
_NOT_DOUBLE = Phrase(N_("It is not doubled: the Refa waits for a later deal."))
_DOUBLE = Phrase(N_("This deal counts **double**, as one was thrown in (Refa)."))
_MUSS = Phrase(N_("**Muss:** a seven was turned, so nobody could fold."))
_MUST_STAY = Phrase(N_("The last player asked cannot fold if all the others did."))


def outline(rules: RaubRules, players: int) -> Outline:
    return Outline(goal=Phrase(N_("The first to 0 points wins.")))


def ask(rules: RaubRules, players: int, dealer: int, results: Sequence[RaubResult]) -> Asking[RaubResult]:
    refas = results[-1].refas if results else 0
    facts = [_DOUBLE_UNLESS] if refas else []
    kind = yield Question(
        N_("What kind of deal was it?"), list(_KINDS), labels=_KINDS, facts=facts, hints=_WHAT_THEY_ARE
    )
    if kind == "refa":
        nothing = (0,) * players
        return RaubResult(
            dealer,
            nothing,
            nothing,
            (None,) * players,
            muss=False,
            robbed=False,
            doubled=False,
            refas=refas + 1,
        )

    muss = kind == "muss"
    doubled, refas = (False, refas) if muss else use_refa(refas)
    facts = [_MUSS] if muss else [_DOUBLE] if doubled else []
    if refas:
        facts.append(_NOT_DOUBLE if muss else Phrase(_MORE_WAITING, {"number": refas}))
    candidates = range(players) if kind == "accepted" else [dealer]
    declarer = yield Question(N_("Who chose trumps?"), candidates, is_answered_with_a_seat=True, facts=facts)
    roles, tricks = yield from _ask_the_others(rules, players, declarer, muss, facts)
    points = scores(roles, tricks, muss=muss, doubled=doubled)
    return RaubResult(dealer, tricks, points, roles, muss, kind == "raub", doubled, refas)


def _ask_the_others(
    rules: RaubRules, players: int, declarer: int, muss: bool, facts: Sequence[Phrase]
) -> Asking[tuple[tuple[Role | None, ...], tuple[int, ...]]]:
    """The declarer has whatever tricks the others leave, which is all of them if they all fold."""
    roles: list[Role | None] = [Role.DECLARER if seat == declarer else None for seat in range(players)]
    tricks, so_far = [0] * players, {declarer: Phrase(N_("has the other tricks"))}
    for seat in seats_after(declarer, players)[:-1]:
        left = HAND_SIZE - sum(tricks)
        must_stay = not muss and rules.last_must_follow and is_last_not_folded(roles)
        answer = yield Question(
            HOW_MANY_TRICKS,
            [*range(left + 1), *([] if muss or must_stay else ["fold"])],
            seat,
            labels={"fold": N_("Fold")},
            facts=facts,
            so_far=dict(so_far),
            hints=[tricks_left(left), *([_MUST_STAY] if must_stay else [])],
        )
        if answer == "fold":
            roles[seat], so_far[seat] = Role.FOLDED, Phrase(N_("folded"))
        else:
            roles[seat], tricks[seat] = Role.FOLLOWER, answer
            so_far[seat] = Phrase(N_("took {taken}"), {"taken": answer})
    tricks[declarer] = HAND_SIZE - sum(tricks)
    return tuple(roles), tuple(tricks)
