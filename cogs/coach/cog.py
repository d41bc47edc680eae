"""Hint and Review."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.commands.finder import TableFinder
from bot.commands.handlers import AdutCog, on_tap
from bot.core import Core
from bot.delivery.displays import Displays
from bot.delivery.request import Request
from bot.engine.game import Game
from bot.engine.review import Review
from bot.screens.faces import Faces
from bot.screens.layout import notice
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.coach.screens import ReviewTaps, hint, review_page
from cogs.coach.service import REVIEW_FAILED, Coach, check_hint

_REVIEWS_KEPT = 100


@dataclass
class CoachCog(AdutCog):
    finder: TableFinder
    coach: Coach
    displays: Displays
    faces: Faces
    _searching: set[tuple[int, int]] = field(default_factory=set)
    _reviews: dict[int, Review] = field(default_factory=dict)
    """The latest reviews are kept by their message, so that turning a page needs no search."""

    @on_tap("review", "review_turn")
    async def review(self, request: Request, tap: Tap) -> None:
        table = await self.finder.ended(request, tap.target)
        if table.seat_of(request.user_id) is None:
            raise Refusal(N_("A review is of your own decisions, and you did not play in this game."))
        await self.show_review(
            request,
            tap,
            Wording.at(table, request.t, self.faces),
            table.setup.game,
            ReviewTaps(Tap("review_turn", table.id), Tap("deal_show", table.id)),
            partial(self.coach.review, table, request.user_id),
        )

    async def show_review(
        self,
        request: Request,
        tap: Tap,
        words: Wording,
        game: Game[Any, Any],
        taps: ReviewTaps,
        reviewing: Callable[[], Awaitable[Review]],
    ) -> None:
        """Turns the page of a review that is still in memory, or else works it out for a new message."""
        if request.message_id in self._reviews:
            await request.update(review_page(words, game, taps, self._reviews[request.message_id], tap))
            return
        with self.coach.turn_for(request.user_id):
            message_id = await request.send(notice("⏳ " + request.t("Reviewing your decisions…")))
            layout = notice(request.t(REVIEW_FAILED))
            try:
                review = self._reviews[message_id] = await reviewing()
                if len(self._reviews) > _REVIEWS_KEPT:
                    del self._reviews[next(iter(self._reviews))]
                layout = review_page(words, game, taps, review, tap)
            except Refusal as refusal:
                layout = notice(refusal.words(request.t))
            finally:
                await request.revise(message_id, layout)

    @on_tap("hint")
    async def hint(self, request: Request, tap: Tap) -> None:
        """A client drops taps while one is unanswered, so this answers first and searches afterwards."""
        table, t = await self.finder.open_or_ended(request, tap.target), request.t
        seat, asked, display = (
            table.own_seat(request.user_id),
            (table.id, tap.number),
            self.displays.of(table),
        )
        try:
            check_hint(table, seat, tap.number)
        except Refusal as refusal:
            await display.answer_with_panel(request, refusal.words(t))
            return
        thinking = "💡 " + t("Working out a hint…")
        await display.answer_with_panel(request, thinking)
        if asked in self._searching:
            return  # The first tap's search serves for both.
        self._searching.add(asked)
        try:
            found = await self.coach.hint(table, seat, tap.number)
            advice = hint(Wording.at(table, t, self.faces), table.running_match().view(seat), found)
        except Refusal as refusal:
            advice = refusal.words(t)
        finally:
            self._searching.discard(asked)
        now = display.channel.table
        if not now.ending and now.running_match().decision(seat) == tap.number:
            display.show_notice(request.user_id, advice)


async def setup(core: Core) -> None:
    await core.add(
        CoachCog(core.reception, core.finder, Coach(core.worker, core.clock), core.displays, core.faces)
    )
