"""Hint and Review."""

import logging

from bot.computer.players import estimate
from bot.delivery.request import Request
from bot.delivery.reviews import Reviews
from bot.tables.table import Table
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.ui.coach import hint
from bot.ui.pen import Pen
from bot.ui.taps import Tap
from bot.workers import WorkerFailed
from cogs.base import AdutCog, Services, on_tap
from cogs.history import past_table

log = logging.getLogger(__name__)


class Coach(AdutCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._reviews = Reviews(services.workers.background, services.clock, services.api, services.faces)
        self._searching: set[tuple[int, int]] = set()

    @on_tap("review")
    async def review(self, request: Request, tap: Tap) -> None:
        table = await past_table(self.services, request, tap.table_id)
        seat = table.seat_of(request.user_id)
        if seat is None:
            raise Refusal(N_("A review is of your own decisions, and you did not play in this game."))
        await self._reviews.start(request, table, seat)

    @on_tap("hint")
    async def hint(self, request: Request, tap: Tap) -> None:
        table = await self.any_table(request, tap.table_id)
        notice = _why_no_hint(request, table, tap.decision)
        if notice is None:
            asked = (table.id, tap.decision)
            if asked in self._searching:
                return  # The first tap's answer serves for both.
            self._searching.add(asked)
            try:
                advice = await self._advise(request, table, tap.decision)
            finally:
                self._searching.discard(asked)
            # They may have moved during the search.
            table = await self.any_table(request, tap.table_id)
            notice = _why_no_hint(request, table, tap.decision) or advice
        await self.boards.of(table).answer_with_panel(request, notice)

    async def _advise(self, request: Request, table: Table, decision: int) -> str:
        view = table.running_match().view(table.own_seat(request.user_id))
        try:
            # With the decision as its seed, asking twice gives the same hint.
            estimates = await self.services.workers.background.run(estimate, view, decision)
        except WorkerFailed:
            log.warning("The hint for table %x was late or lost", table.id)
            return request.t("The hint could not be worked out. Try again in a moment.")
        return hint(Pen(request.t, self.services.faces, table.setup.rules.pack), view, estimates)


def _why_no_hint(request: Request, table: Table, decision: int) -> str | None:
    t, seat, match = request.t, table.own_seat(request.user_id), table.running_match()
    if table.ending:
        return t("The game is over.")
    if not table.is_solo:
        return t("Hints are only for the one person at a table. After the game, tap Review.")
    if table.would_be_ranked:
        return t("Other people sat at this table and the game is ranked, so there are no hints.")
    if table.pause:
        return t("The game is paused.")
    if decision != match.decision(seat):
        return t("That choice has already been made, so there is no hint for it.")
    if seat not in table.awaited or not match.view(seat).legal:
        return t("It is not your turn.")
    return None
