"""Looking back at a finished daily."""

from dataclasses import dataclass, field
from functools import partial

from bot.commands.handlers import DEAD_BUTTON, AdutCog, on_tap
from bot.delivery.request import Request
from bot.screens.deal_sheet import deal_sheet
from bot.screens.layout import Layout
from bot.screens.pictures.deal import deal_picture
from bot.screens.taps import Tap
from bot.screens.wording import seat_names
from bot.text.refusals import Refusal
from bot.workers import Worker
from cogs.coach.cog import answer_with_review
from cogs.coach.service import Coach
from cogs.daily.finder import AttemptFinder
from cogs.daily.model.review import review_attempt
from cogs.daily.screens.review import daily_review, deal_page


@dataclass
class DailyReviewCog(AdutCog):
    finder: AttemptFinder
    coach: Coach
    painter: Worker
    _drawing_for: set[int] = field(default_factory=set)

    @on_tap("daily_review")
    async def review(self, request: Request, tap: Tap) -> None:
        attempt = await self.finder.finished(request, tap)

        async def reviewed() -> Layout:
            review = await self.coach.run_review(request.user_id, partial(review_attempt, attempt))
            return daily_review(self.finder.words(request, attempt), attempt.daily, review)

        await answer_with_review(request, self.coach, reviewed)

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
