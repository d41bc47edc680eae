"""The daily's page of /stats."""

from dataclasses import dataclass

from bot.delivery.request import Request
from bot.hooks import StatsSection
from cogs.daily.screens.boards import record_lines
from cogs.daily.service.playing import Dailies
from cogs.daily.store.attempts import DAYS_KEPT


@dataclass
class DailyStatsSection:
    _dailies: Dailies

    async def __call__(self, request: Request, user_id: int) -> StatsSection | None:
        if not (records := await self._dailies.records(user_id, request.place)):
            return None
        return StatsSection("daily", request.t("Daily"), record_lines(request.t, records, DAYS_KEPT))
