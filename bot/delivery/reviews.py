"""Runs reviews in the background worker, and rations them."""

import logging
from collections.abc import Callable
from typing import NamedTuple, ParamSpec, TypeVar

from bot.clock import MINUTE, Clock
from bot.computer.review import Review, review
from bot.delivery.api import Api, Handle
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.request import Request
from bot.tables.table import Author, Table
from bot.text.language import N_, Translator
from bot.text.refusals import Refusal
from bot.ui.coach import review_message
from bot.ui.faces import Faces
from bot.ui.layout import notice, relative_time
from bot.ui.pen import Pen
from bot.workers import Worker, WorkerFailed

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

REVIEWS_AT_ONCE = 4
REVIEWS_A_PERSON = 5
WINDOW_SECONDS = 10 * MINUTE

_FAILED = N_("The review could not be finished. Try again in a moment.")


class _Given(NamedTuple):
    user_id: int
    at: float


class Reviews:
    """Each review has one decision in the worker's queue at a time, so pictures and hints get in between."""

    def __init__(self, worker: Worker, clock: Clock, api: Api, faces: Faces) -> None:
        self._worker = worker
        self._clock = clock
        self._api = api
        self._faces = faces
        self._under_way: set[int] = set()
        self._given: list[_Given] = []

    async def start(self, request: Request, table: Table, seat: int) -> None:
        """Answers at once, with a message that later turns into the review."""
        self._admit(request.user_id)
        self._under_way.add(request.user_id)
        try:
            handle = await request.send(notice("⏳ " + request.t("Reviewing your decisions…")))
        except BaseException:
            self._under_way.discard(request.user_id)
            raise
        self._clock.spawn(self._finish(request.t, request.user_id, handle, table, seat))

    async def _finish(self, t: Translator, user_id: int, handle: Handle, table: Table, seat: int) -> None:
        layout = notice(t(_FAILED))
        try:
            pen = Pen(t, self._faces, table.setup.rules.pack, table.seats)
            layout = review_message(pen, table.id, await self._review(table, seat))
            self._given.append(_Given(user_id, self._clock.now()))
        except Refusal as refusal:
            layout = notice(refusal.words(t))
        finally:
            self._under_way.discard(user_id)
            try:
                await self._api.edit_by_token(handle.token, handle.reference, layout)
            except Undelivered as error:
                level = logging.ERROR if error.failure is Failure.REJECTED else logging.WARNING
                log.log(level, "A review did not reach Discord (%s)", error)

    def _admit(self, user_id: int) -> None:
        if user_id in self._under_way:
            raise Refusal(N_("Your review is already on its way."))
        self._given = [one for one in self._given if one.at > self._clock.now() - WINDOW_SECONDS]
        theirs = [one.at for one in self._given if one.user_id == user_id]
        if len(theirs) >= REVIEWS_A_PERSON:
            raise Refusal(
                N_("You have had several reviews in a short time. You can have the next one {when}."),
                when=relative_time(theirs[0] + WINDOW_SECONDS + 1),
            )
        if len(self._under_way) >= REVIEWS_AT_ONCE:
            raise Refusal(N_("The coach is busy with other reviews. Try again in a few seconds."))

    async def _review(self, table: Table, seat: int) -> Review:
        by_hand = [[author is Author.PERSON for author in deal] for deal in table.authors]
        may_retry = True

        async def run(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
            nonlocal may_retry
            while not self._clock.stopped:
                try:
                    return await self._worker.run(work, *args, **kwargs)
                except WorkerFailed:
                    log.warning("A search for the review of table %x was late or lost", table.id)
                    if not may_retry:
                        raise Refusal(_FAILED) from None
                    may_retry = False
            raise Refusal(N_("The bot is restarting. Ask for the review again in a moment."))

        return await review(table.running_match(), seat, by_hand, run)
