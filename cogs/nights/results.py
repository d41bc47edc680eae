"""Card nights in the weekly post and in /stats."""

from dataclasses import dataclass

from bot.calendar import Week
from bot.delivery.request import Request
from bot.hooks import StatsSection, WeekPart
from bot.store.database import Database
from bot.store.rankings import Venue
from bot.text.language import Translator
from cogs.nights.screens import results as screens
from cogs.nights.store import results


@dataclass
class NightResults:
    _database: Database

    async def week_to_post(self, guild_id: int, first: Week, last_due: Week) -> int | None:
        ended_at = await self._database.read(results.time_to_post, guild_id, first.start, last_due.end)
        return Week.at(ended_at, first.zone).number if ended_at else None

    async def part(self, guild_id: int, week: Week) -> WeekPart | None:
        if not (wins := await self._database.read(results.wins_in, guild_id, week)):
            return None
        venues = [Venue(channel_id, None) for channel_id in dict.fromkeys(win.channel_id for win in wins)]
        return WeekPart(venues, wins[0].language, lambda t: screens.week_winners(t, wins))

    async def standing(self, t: Translator, guild_id: int, week: Week, user_id: int) -> list[str]:
        own = await self._database.read(results.of_person, user_id, guild_id)
        return screens.week_standing(t, [one for one in own if week.start <= one.ended_at < week.end])

    async def stats_section(self, request: Request, user_id: int) -> StatsSection | None:
        own = await self._database.read(results.of_person, user_id, request.place.guild_id)
        t = request.t
        return StatsSection("nights", t("Card nights"), screens.career(t, own)) if own else None
