"""How a game asks what happened in a deal that was played with real cards.

A game's `pad` module has `outline(rules, players)` and `ask(rules, players, dealer, results)`. `ask` is a
generator: it yields each question, is sent its answer, and returns the deal's result. Answers are stored and
replayed, so a released game must keep its questions' order and its answers' values.
"""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from bot.engine.cards import Suit
from bot.engine.house_rules import N_

T = TypeVar("T")

HOW_MANY_TRICKS = N_("How many tricks did {name} take?")


class Phrase(NamedTuple):
    """Holds a message marked with N_ and its values, to be translated where it is shown."""

    message: str
    numbers: Mapping[str, int] = {}
    suit: Suit | None = None


class Outline(NamedTuple):
    """Says how the game ends: after so many deals, or at a goal."""

    deals: int | None = None
    goal: Phrase | None = None


class Question(NamedTuple):
    text: str
    """It is marked with N_, and may hold the {name} of `seat`."""
    answers: Sequence[int | str]
    """These are all that are possible. If there is only one, nobody is asked."""
    seat: int | None = None
    labels: Mapping[Any, str] = {}
    """Each answer that is a word has a label, marked with N_."""
    is_answered_with_a_seat: bool = False
    facts: Sequence[Phrase] = ()
    """These say what is special about the deal."""
    so_far: Mapping[int, Phrase] = {}
    """This holds what is known of each seat in this deal."""
    hints: Sequence[Phrase] = ()


Asking = Generator[Question, Any, T]


def seats_after(seat: int, players: int) -> list[int]:
    """Returns the seats in playing order, with that one last."""
    return [(seat + step) % players for step in range(1, players + 1)]


def tricks_left(count: int) -> Phrase:
    return Phrase(N_("Tricks left to enter: {number}"), {"number": count})


def bids_so_far(bids: Mapping[int, int]) -> dict[int, Phrase]:
    return {seat: Phrase(N_("bid {number}"), {"number": bid}) for seat, bid in bids.items()}


def ask_tricks(
    order: Sequence[int],
    tricks: int,
    bids: Mapping[int, int],
    facts: Sequence[Phrase],
    first_hint: Phrase | None = None,
) -> Asking[dict[int, int]]:
    """Asks how many tricks each bidder took. They must add up, so the last one's follow from the others."""
    taken: dict[int, int] = {}
    so_far = bids_so_far(bids)
    for seat in order:
        left = tricks - sum(taken.values())
        answers = [left] if seat == order[-1] else range(left + 1)
        hints = [first_hint if first_hint and not taken else tricks_left(left)]
        taken[seat] = yield Question(
            HOW_MANY_TRICKS, answers, seat, facts=facts, so_far=dict(so_far), hints=hints
        )
        so_far[seat] = took_and_bid(taken[seat], bids[seat])
    return taken


def took_and_bid(taken: int, bid: int) -> Phrase:
    return Phrase(N_("took {taken}, bid {bid}"), {"taken": taken, "bid": bid})


def by_seat(values: Mapping[int, T]) -> tuple[T, ...]:
    return tuple(values[seat] for seat in sorted(values))
