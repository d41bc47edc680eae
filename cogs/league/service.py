"""Leaderboards and statistics, and voiding a game."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

from bot.calendar import Month, Span
from bot.clock import Clock
from bot.preferences import ServerSettings
from bot.services.alarm import Alarm
from bot.services.settings import SavedSettings
from bot.store import games
from bot.store.database import Database, StoreUnavailable
from bot.store.sight import Sight
from bot.tables.table import Table
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.workers import Worker
from cogs.league.model.boards import Career, Leaderboard, OwedNotice, Voidable
from cogs.league.model.periods import Period, Periods, periods_at, within_reach
from cogs.league.model.ratings import rate
from cogs.league.model.sheet import MOST_GAMES, SeatResult
from cogs.league.store import careers, counting, leaderboards, ratings, sheet, titles, voiding

_GAMES_A_READ = 100
_NOT_COUNTING = N_("That game does not count here, so nothing changed.")


@dataclass
class League:
    _database: Database
    _clock: Clock
    _servers: SavedSettings[ServerSettings]
    _alarm: Alarm
    _worker: Worker

    def periods(self, guild_id: int) -> Periods:
        return periods_at(self._clock.now(), self._servers.of(guild_id).zone)

    async def board(
        self, guild_id: int, user_id: int, game: str | None, asked: Period | Span | None, page: int
    ) -> Leaderboard:
        """Without `asked`, returns this week's board, or last week's while this one is empty."""
        periods = self.periods(guild_id)

        async def read(span: Span | None) -> Leaderboard:
            return await self._database.read(leaderboards.leaderboard, guild_id, user_id, span, game, page)

        if isinstance(asked, Period):
            return await read(periods[asked])
        if asked:
            return await read(within_reach(asked, self._clock.now(), self._servers.of(guild_id).zone))
        board = await read(periods[Period.THIS_WEEK])
        if board.is_empty and not (last := await read(periods[Period.LAST_WEEK])).is_empty:
            return last
        return board

    async def careers(self, guild_id: int, user_id: int, asker_id: int) -> list[Career]:
        this_month = Month.at(self._clock.now(), self._servers.of(guild_id).zone)
        # While nothing can be written, the statistics are still worth showing.
        with contextlib.suppress(StoreUnavailable):
            await award_titles(self._database, guild_id, this_month)
        return await self._database.read(careers.careers, guild_id, user_id, asker_id)

    async def read_results(
        self, guild_id: int, sight: Sight, take: Callable[[list[SeatResult]], None]
    ) -> int:
        """Hands the latest ones over in pages, oldest first. Returns how many games are in sight."""
        ids = await self._database.read(sheet.game_ids, guild_id, sight)
        if not ids and sight.is_partial:
            raise Refusal(N_("No game has finished in a channel that you can see."))
        if not ids:
            raise Refusal(N_("No game has finished in this server yet."))
        for at in range(max(0, len(ids) - MOST_GAMES), len(ids), _GAMES_A_READ):
            take(await self._database.read(sheet.results, ids[at : at + _GAMES_A_READ], at + 1))
        return len(ids)

    async def voidable(self, guild_id: int, page: int, sight: Sight) -> tuple[list[Voidable], bool]:
        return await self._database.read(voiding.voidable, guild_id, page, sight)

    async def ended_game(self, table_id: int) -> Table | None:
        return await self._database.read(games.load, table_id)

    async def find_voidable(self, guild_id: int, table_id: int, sight: Sight) -> Table:
        counts = await self._database.read(voiding.counts_in, guild_id, table_id, sight)
        table = await self.ended_game(table_id) if counts else None
        if table is None:
            raise Refusal(_NOT_COUNTING)
        return table

    async def void(self, guild_id: int, table_id: int, sight: Sight) -> None:
        """Its channel is then owed a notice, until `settle_notice`."""
        tallies = games.tallies_of(await self.find_voidable(guild_id, table_id, sight))
        if not await self._database.write(counting.void, guild_id, table_id, tallies):
            raise Refusal(_NOT_COUNTING)
        self.rebuild_ratings()

    async def untold(self) -> list[int]:
        return await self._database.read(voiding.untold)

    async def owed_notice(self, table_id: int) -> OwedNotice | None:
        return await self._database.read(voiding.owed_notice, table_id)

    async def note_sending(self, table_id: int) -> bool:
        return await self._database.write(voiding.note_sending, table_id, self._clock.now())

    async def settle_notice(self, table_id: int) -> None:
        await self._database.write(voiding.settle_notice, table_id)

    def rebuild_ratings(self) -> None:
        """Finishes whatever rebuilds are owed, in short writes that let moves in between."""
        self._alarm.set("The rebuilding of ratings", self._rebuild_piece)

    async def _rebuild_piece(self) -> float | None:
        if (piece := await self._database.read(ratings.next_piece)) is None:
            return None
        # In a thread, the sums would compete with the moves for the interpreter.
        history = await self._worker.run(rate, piece.before, piece.finishes)
        await self._database.write(ratings.save_piece, piece.rebuild, history)
        return self._clock.now()


async def award_titles(database: Database, guild_id: int, this_month: Month) -> None:
    """Titles are awarded when they are next looked at, so no timer is needed and none can be missed."""
    for month in await database.read(titles.unjudged, guild_id, this_month):
        await database.write(titles.judge, guild_id, month)
