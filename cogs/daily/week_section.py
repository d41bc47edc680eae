"""The daily's part of the weekly post."""

from dataclasses import dataclass

from bot.calendar import Week
from bot.hooks import WeekPart
from bot.screens.rankings import half_points, own_standing
from bot.store.database import Database
from bot.text.language import Translator
from cogs.daily.screens.boards import best_of_the_week, week_points_key
from cogs.daily.screens.taps import title
from cogs.daily.store import boards


@dataclass
class DailyWeekSection:
    _database: Database

    async def week_to_post(self, guild_id: int, first: Week, last_due: Week) -> int | None:
        return await self._database.read(boards.week_to_post, guild_id, first, last_due)

    async def part(self, guild_id: int, week: Week) -> WeekPart | None:
        if (played := await self._database.read(boards.venues_and_language, guild_id, week)) is None:
            return None
        best = await self._database.read(boards.best, guild_id, week)
        return WeekPart(*played, lambda t: best_of_the_week(t, best))

    async def standing(self, t: Translator, guild_id: int, week: Week, user_id: int) -> list[str]:
        lines = [
            own_standing(t, title(t, game), own.place, ranking.size, half_points(t, own.score))
            for game, ranking in await self._database.read(boards.best, guild_id, week, user_id)
            for own in ranking.others
        ]
        return [*lines, f"-# {week_points_key(t)}"] if lines else []
