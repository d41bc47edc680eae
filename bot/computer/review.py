"""Finds the decisions that cost a seat most, judging each by what the seat knew at the time.

Among a hundred noisy estimates the worst looks large by chance. So a first look only names suspects, and
each is then measured in fresh searches, which had no part in choosing it.
"""

import math
import statistics
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, ParamSpec, Protocol, TypeVar

from bot.computer.players import estimate
from bot.games.game import View
from bot.games.match import Match
from bot.games.moves import Move

P = ParamSpec("P")
T = TypeVar("T")

MOST_DECISIONS = 200
_MOST_SUSPECTS = 8
_MOST_MISTAKES = 3
_FRESH_SEARCHES = 4
_LEAST_LOSS = 0.5
_STANDARD_ERRORS = 3


class Runner(Protocol):
    """Does one short piece of work, such as `Worker.run`."""

    def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]: ...


class Decision(NamedTuple):
    view: View[Any]
    move: Move


class Mistake(NamedTuple):
    decision: Decision
    better: Move
    loss: float


class Review(NamedTuple):
    mistakes: list[Mistake]
    """The costliest first."""
    examined: int
    made: int
    """More than were examined only in a very long game."""


async def review(match: Match, seat: int, by_hand: Sequence[Sequence[bool]], run: Runner) -> Review:
    """`by_hand` says for each move of each deal whether its seat's player chose it."""
    decisions, made = await run(latest_decisions, match, seat, by_hand)
    suspects = [await run(_suspect, decision, seed) for seed, decision in enumerate(decisions)]
    mistakes = [
        await run(_confirm, suspect, MOST_DECISIONS + at * _FRESH_SEARCHES)
        for at, suspect in enumerate(_costliest(suspects, _MOST_SUSPECTS))
    ]
    return Review(_costliest(mistakes, _MOST_MISTAKES), len(decisions), made)


def latest_decisions(
    match: Match, seat: int, by_hand: Sequence[Sequence[bool]]
) -> tuple[list[Decision], int]:
    """The moves in which the seat's player had a choice, and how many there were before the cap."""
    replay = Match.new(match.game, match.rules, match.players, match.first_dealer)
    decisions = []
    for deal, chosen in zip(match.log, by_hand, strict=True):
        replay = replay.start_deal(deal.hands, deal.stock)
        for (mover, move), was_chosen in zip(deal.moves, chosen, strict=True):
            if mover == seat and was_chosen and len((view := replay.view(seat)).legal) > 1:
                decisions.append(Decision(view, move))
            replay = replay.apply(mover, move)
    return decisions[-MOST_DECISIONS:], len(decisions)


def is_clear(loss: float, error: float) -> bool:
    """Large enough to matter, and too large to be the search's noise."""
    return loss >= max(_LEAST_LOSS, _STANDARD_ERRORS * error)


def _costliest(mistakes: Sequence[Mistake | None], most: int) -> list[Mistake]:
    return sorted(filter(None, mistakes), key=lambda mistake: -mistake.loss)[:most]


def _suspect(decision: Decision, seed: int) -> Mistake | None:
    estimates = estimate(decision.view, seed)
    made = next(one for one in estimates if one.move == decision.move)
    is_suspect = made.loss >= max(_LEAST_LOSS, made.error)
    return Mistake(decision, estimates[0].move, made.loss) if is_suspect else None


def _confirm(suspect: Mistake, first_seed: int) -> Mistake | None:
    gaps, errors = [], []
    for seed in range(first_seed, first_seed + _FRESH_SEARCHES):
        found = {one.move: one for one in estimate(suspect.decision.view, seed)}
        made, better = found[suspect.decision.move], found[suspect.better]
        gaps.append(made.loss - better.loss)
        errors += [made.error, better.error]
    # A search can be surer than it should be, and then the searches disagree.
    error = max(math.hypot(*errors) / len(gaps), statistics.stdev(gaps) / math.sqrt(len(gaps)))
    loss = statistics.fmean(gaps)
    return suspect._replace(loss=loss) if is_clear(loss, error) else None
