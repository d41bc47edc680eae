"""Finds the decisions that cost a seat most, judging each by what the seat knew at the time.

Among a hundred noisy estimates the worst looks large by chance. So a first look only names suspects, and
each is then measured in fresh searches, which had no part in choosing it. Last, both moves are played out,
which gives the reason, and drops what the play-outs do not bear out.
"""

import math
import statistics
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, ParamSpec, Protocol, TypeVar

from bot.engine.computer import estimate
from bot.engine.forecast import Forecast, Reason, compare
from bot.engine.game import View
from bot.engine.match import Match
from bot.engine.moves import Move

P = ParamSpec("P")
T = TypeVar("T")
LossT = TypeVar("LossT", "_Suspect", "Mistake")

MOST_DECISIONS = 200
_MOST_SUSPECTS = 8
_MOST_MISTAKES = 3
_FRESH_SEARCHES = 4
_LEAST_LOSS = 0.5
_STANDARD_ERRORS = 3


class Runner(Protocol):
    """A runner does one short piece of work, as `Worker.run` does."""

    def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]: ...


class Decision(NamedTuple):
    view: View[Any]
    move: Move


class _Suspect(NamedTuple):
    decision: Decision
    better: Move
    loss: float


class Mistake(NamedTuple):
    decision: Decision
    better: Move
    loss: float
    reason: Reason


class Review(NamedTuple):
    mistakes: list[Mistake]
    """The costliest mistake comes first."""
    examined: int
    made: int
    """This counts all decisions. Only in a very long game are fewer examined."""


async def review(match: Match, seat: int, by_hand: Sequence[Sequence[bool]], run: Runner) -> Review:
    """`by_hand` says for each move of each deal whether its seat's player chose it."""
    decisions, made = await run(latest_decisions, match, seat, by_hand)
    return Review(await mistakes_in(decisions, match.game.lowest_wins, run), len(decisions), made)


async def mistakes_in(decisions: Sequence[Decision], lowest_wins: bool, run: Runner) -> list[Mistake]:
    suspects = [await run(_suspect, decision, seed) for seed, decision in enumerate(decisions)]
    mistakes = [
        await run(_confirm, suspect, MOST_DECISIONS + at * _FRESH_SEARCHES, lowest_wins)
        for at, suspect in enumerate(_costliest(suspects, _MOST_SUSPECTS))
    ]
    return _costliest(mistakes, _MOST_MISTAKES)


def latest_decisions(
    match: Match, seat: int, by_hand: Sequence[Sequence[bool]]
) -> tuple[list[Decision], int]:
    """Returns the moves in which the seat's player had a choice, and how many there were before the cap."""
    position, decisions = match.before_deal(1), []
    for deal, chosen in zip(match.log, by_hand, strict=True):
        *before_each, position = position.replay(*deal)
        for before, (mover, move), was_chosen in zip(before_each, deal.moves, chosen, strict=True):
            if mover == seat and was_chosen and len((view := before.view(seat)).legal) > 1:
                decisions.append(Decision(view, move))
    return decisions[-MOST_DECISIONS:], len(decisions)


def _is_clear(loss: float, error: float) -> bool:
    """Tells whether a loss is large enough to matter, and too large to be the search's noise."""
    return loss >= max(_LEAST_LOSS, _STANDARD_ERRORS * error)


def _costliest(mistakes: Sequence[LossT | None], most: int) -> list[LossT]:
    return sorted(filter(None, mistakes), key=lambda mistake: -mistake.loss)[:most]


def _suspect(decision: Decision, seed: int) -> _Suspect | None:
    estimates = estimate(decision.view, seed)
    made = next(one for one in estimates if one.move == decision.move)
    is_suspect = made.loss >= max(_LEAST_LOSS, made.error)
    return _Suspect(decision, estimates[0].move, made.loss) if is_suspect else None


def _confirm(suspect: _Suspect, first_seed: int, lowest_wins: bool) -> Mistake | None:
    gaps, errors = [], []
    for seed in range(first_seed, first_seed + _FRESH_SEARCHES):
        found = {one.move: one for one in estimate(suspect.decision.view, seed)}
        made, better = found[suspect.decision.move], found[suspect.better]
        gaps.append(made.loss - better.loss)
        errors += [made.error, better.error]
    # A search can be surer than it should be, and then the searches disagree.
    error = max(math.hypot(*errors) / len(gaps), statistics.stdev(gaps) / math.sqrt(len(gaps)))
    loss = statistics.fmean(gaps)
    if not _is_clear(loss, error):
        return None
    view, move = suspect.decision
    reason = compare(view, suspect.better, move, first_seed)
    is_borne_out = _worth(view, reason.advised, lowest_wins) > _worth(view, reason.other, lowest_wins)
    return Mistake(suspect.decision, suspect.better, loss, reason) if is_borne_out else None


def _worth(view: View[Any], forecast: Forecast, lowest_wins: bool) -> tuple[float, float]:
    points = forecast.scores[view.seat or 0]
    return forecast.wins or forecast.lead or 0.0, -points if lowest_wins else points
