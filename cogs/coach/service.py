"""Hints and reviews: who may have one, and their turns in the background worker."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, ParamSpec, TypeVar

from bot.clock import MINUTE, Clock
from bot.engine.forecast import Hint, advise
from bot.engine.review import Review, Runner, review
from bot.tables.table import Author, Table
from bot.text.language import N_
from bot.text.numbers import relative_time
from bot.text.refusals import Refusal
from bot.workers import Worker, WorkerFailed

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

REVIEWS_AT_ONCE = 4
REVIEWS_A_PERSON = 5
WINDOW_SECONDS = 10 * MINUTE

REVIEW_FAILED = N_("The review could not be finished. Try again in a moment.")


class _Given(NamedTuple):
    user_id: int
    at: float


class Coach:
    def __init__(self, worker: Worker, clock: Clock) -> None:
        self._worker = worker
        self._clock = clock
        self._under_way: set[int] = set()
        self._given: list[_Given] = []

    async def hint(self, table: Table, seat: int, decision: int) -> Hint:
        check_hint(table, seat, decision)
        # With the decision as its seed, asking twice gives the same hint.
        hint = await self._worker.try_run(advise, table.running_match().view(seat), decision)
        if hint is None:
            raise Refusal(N_("The hint could not be worked out. Try again in a moment."))
        return hint

    @contextmanager
    def turn_for(self, user_id: int) -> Iterator[None]:
        """Holds a place for a person's review, and refuses if they, or all together, have had their share."""
        if user_id in self._under_way:
            raise Refusal(N_("Your review is already on its way."))
        window_start = self._clock.steady() - WINDOW_SECONDS
        self._given = [one for one in self._given if one.at > window_start]
        theirs = [one.at for one in self._given if one.user_id == user_id]
        if len(theirs) >= REVIEWS_A_PERSON:
            raise Refusal(
                N_("You have had several reviews in a short time. Next review: {when}"),
                when=relative_time(self._clock.now() + theirs[0] - window_start + 1),
            )
        if len(self._under_way) >= REVIEWS_AT_ONCE:
            raise Refusal(N_("The coach is busy with other reviews. Try again in a few seconds."))
        self._under_way.add(user_id)
        try:
            yield
        finally:
            self._under_way.discard(user_id)

    async def review(self, table: Table, user_id: int) -> Review:
        seat = table.seats[table.own_seat(user_id)]
        own = seat.author if seat.user_id == user_id else Author.PERSON
        by_hand = [[author is own for author in deal] for deal in table.authors]
        return await self.run_review(
            user_id, partial(review, table.running_match(), table.own_seat(user_id), by_hand)
        )

    async def run_review(self, user_id: int, reviewing: Callable[[Runner], Awaitable[Review]]) -> Review:
        """Keeps one decision in the worker's queue at a time, so that pictures and hints get in between."""
        may_retry = True

        async def run(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
            nonlocal may_retry
            while not self._clock.stopped:
                try:
                    return await self._worker.run(work, *args, **kwargs)
                except WorkerFailed:
                    log.warning("A search for a review was late or lost")
                    if not may_retry:
                        raise Refusal(REVIEW_FAILED) from None
                    may_retry = False
            raise Refusal(N_("The bot is restarting. Ask for the review again in a moment."))

        found = await reviewing(run)
        self._given.append(_Given(user_id, self._clock.steady()))
        return found


def check_hint(table: Table, seat: int, decision: int) -> None:
    match = table.running_match()
    if table.ending:
        raise Refusal(N_("The game is over."))
    if not table.is_solo:
        raise Refusal(N_("Hints are only for the one person at a table. After the game there is a review."))
    if table.would_be_ranked:
        raise Refusal(N_("Other people sat at this table and the game is ranked, so there are no hints."))
    if table.pause:
        raise Refusal(N_("The game is paused."))
    if decision != match.decision(seat):
        raise Refusal(N_("That choice has already been made, so there is no hint for it."))
    if seat not in table.awaited or not match.view(seat).legal:
        raise Refusal(N_("It is not your turn."))
