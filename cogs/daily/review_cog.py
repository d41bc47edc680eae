"""Looking back at a finished daily."""

from dataclasses import dataclass, field
from functools import partial

from bot.commands.handlers import DEAD_BUTTON, AdutCog, on_tap
from bot.delivery.request import Request
from bot.screens.deal_sheet import deal_sheet
from bot.screens.pictures.deal import deal_picture
from bot.screens.taps import Tap
from bot.screens.wording import seat_names
from bot.text.refusals import Refusal
from bot.workers import Worker
from cogs.coach.cog import CoachCog
from cogs.coach.screens import ReviewTaps
from cogs.daily.finder import AttemptFinder
from cogs.daily.model.review import review_attempt
from cogs.daily.screens.review import deal_page
from cogs.daily.screens.taps import tap_for


@dataclass
class DailyReviewCog(AdutCog):
    finder: AttemptFinder
    reviews: CoachCog
    painter: Worker
    _drawing_for: set[int] = field(default_factory=set)

    @on_tap("daily_review", "daily_review_turn")
    async def review(self, request: Request, tap: Tap) -> None:
        attempt = await self.finder.finished(request, tap)
        await self.reviews.show_review(
            request,
            tap,
            self.finder.words(request, attempt),
            attempt.daily.game,
            ReviewTaps(tap_for(attempt.daily, "daily_review_turn"), tap_for(attempt.daily, "daily_deal")),
            partial(self.reviews.coach.run_review, request.user_id, partial(review_attempt, attempt)),
        )

    @on_tap("daily_deal", "daily_deal_turn")
    async def show_deal(self, request: Request, tap: Tap) -> None:
        attempt, t = await self.finder.finished(request, tap), request.t
        # A person gets one picture at a time, so that impatient taps cannot fill the worker's queue.
        if request.user_id in self._drawing_for:
            return
        if not 1 <= tap.number <= len(attempt.log):
            raise Refusal(DEAD_BUTTON)
        names = seat_names(t, self.finder.words(request, attempt).seats)
        sheet = deal_sheet(t, attempt.deal(tap.number - 1), 1)._replace(number=tap.number)
        self._drawing_for.add(request.user_id)
        try:
            png = await self.painter.try_run(deal_picture, t.language, names, sheet)
        finally:
            self._drawing_for.discard(request.user_id)
        page = deal_page(t, attempt.daily, tap.number, png)
        await (request.send(page) if tap.action == "daily_deal" else request.update(page))
