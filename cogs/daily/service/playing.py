"""Playing the daily. An attempt lives in the store alone: a tap reads it, moves and commits."""

import contextlib
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.clock import Clock, Work
from bot.engine.daily import deals_of
from bot.engine.game import Game, Games
from bot.engine.moves import Move
from bot.engine.shuffle import SECRET_BYTES
from bot.preferences import ServerSettings
from bot.services.settings import SavedSettings
from bot.services.time_zones import TimeZones
from bot.store.database import Database
from bot.tables.table import ALREADY_CHOSEN, Place, Seat
from bot.text.language import N_
from bot.text.numbers import relative_time
from bot.text.refusals import Offer, Refusal
from cogs.daily.model.attempt import Attempt, Daily, Scores
from cogs.daily.model.boards import DailyBoard, DailyRecord, Day, Field
from cogs.daily.service.par import Pars
from cogs.daily.store import attempts, boards


class DailyResult(NamedTuple):
    attempt: Attempt
    par: Scores | None
    """Par is None if the worker failed."""
    streak: int
    field: Field | None
    """A DM has no board, and so no field."""
    today: Day
    still_to_play: list[Game[Any, Any]]
    """These are the games whose daily they have not finished today."""


@dataclass
class Dailies:
    """A `place` of None is a DM."""

    _database: Database
    _clock: Clock
    _games: Games
    _servers: SavedSettings[ServerSettings]
    _zones: TimeZones
    _pars: Pars
    _on_result: Sequence[Callable[[int], Work]]

    async def today(self, user_id: int, place: Place | None) -> Day:
        """A server's day goes by its own time zone, and a DM's by the person's."""
        zone = self._servers.of(place.guild_id).time_zone if place else await self._zones.of(user_id)
        return Day.at(self._clock.now(), ZoneInfo(zone or "UTC"))

    async def open(self, person: Seat, place: Place | None, game: str | None) -> Attempt | None:
        """Returns their one attempt at today's daily, begun if need be. From now on it counts in this server.

        Yesterday's comes first, for as long as it can be finished. A newcomer who named no game gets None.
        """
        user_id, now, read = person.user_id or 0, self._clock.now(), self._database.read
        today = await self.today(user_id, place)
        is_early = now < today.before.deadline
        late = await read(attempts.unfinished, user_id, today.before.number, game) if is_early else None
        wanted = await read(attempts.wanted, user_id, today.number, game)
        attempt, day = (late, today.before) if late else (wanted, today)
        if attempt is None:
            return None
        if isinstance(attempt, str):
            attempt = Attempt.begin(await self._daily(self._games[attempt], today.number))
            if not await self._database.write(attempts.begin, user_id, attempt, now):
                raise Refusal(
                    N_(
                        "You began today's {game} deals before you deleted your data, and there is "
                        "one attempt a day. New deals: {when}"
                    ),
                    game=attempt.daily.game.title,
                    when=relative_time(today.end),
                )
        self._pars.prepare(attempt.daily)
        if place:
            has_result = await self._database.write(
                attempts.enter, self._for_posts(place), person, day, game, now
            )
            if has_result:
                self._tell_of_result(place.guild_id)
        return attempt

    async def find(self, user_id: int, place: Place | None, day: int, game: str) -> Attempt:
        """Returns an attempt that is finished or can still be played here, and refuses any other."""
        attempt = await self._database.read(attempts.attempt, user_id, day, game)
        todays = Offer(N_("Play today's deals"), "daily", choice=game)
        if attempt is None:
            raise Refusal(N_("That daily is no longer kept.")).offering(todays)
        if attempt.finished:
            return attempt
        if self._clock.now() >= Day(day, (await self.today(user_id, place)).zone).deadline:
            raise Refusal(N_("That day is over, and there are new deals.")).offering(todays)
        return attempt

    async def move(self, user_id: int, attempt: Attempt, decision: int, move: Move) -> Attempt:
        if decision != attempt.decision or attempt.finished:
            raise Refusal(ALREADY_CHOSEN)
        after = attempt.apply(move)
        guild_ids = await self._database.write(attempts.save, user_id, attempt, after, self._clock.now())
        if guild_ids is None:
            raise Refusal(ALREADY_CHOSEN)
        for guild_id in guild_ids:
            self._tell_of_result(guild_id)
        return after

    async def result(self, user_id: int, place: Place | None, attempt: Attempt) -> DailyResult:
        daily, today, read = attempt.daily, await self.today(user_id, place), self._database.read
        finished = await read(attempts.finished_games, user_id, today.number)
        return DailyResult(
            attempt,
            await self._pars.of(daily),
            await read(attempts.streak_on, user_id, daily.day),
            await read(boards.field, place.guild_id, user_id, daily.game, daily.day) if place else None,
            today,
            [game for name, game in self._games.items() if name not in finished],
        )

    async def board(self, user_id: int, place: Place, game: str, is_week: bool, page: int) -> DailyBoard:
        today = await self.today(user_id, place)
        return await self._database.read(
            boards.board, place.guild_id, user_id, self._games[game], today, is_week, page
        )

    async def records(self, user_id: int, place: Place) -> list[DailyRecord]:
        first = (await self.today(user_id, place)).number - attempts.DAYS_KEPT + 1
        return await self._database.read(boards.records, place.guild_id, user_id, first)

    @contextlib.asynccontextmanager
    async def sharing(self, user_id: int, place: Place, daily: Daily) -> AsyncIterator[None]:
        """Wraps the posting of a result, so that a server gets it only once."""
        if self._for_posts(place) != place:
            allowed = self._servers.of(place.guild_id).allowed_channels
            raise Refusal(
                N_("In this server, results can be shared only in {channels}. Use /daily there."),
                channels=", ".join(f"<#{channel_id}>" for channel_id in allowed),
            )
        if not await self._database.write(attempts.mark_shared, place.guild_id, user_id, daily, True):
            raise Refusal(N_("You have already shared this result here."))
        try:
            yield
        except Exception:
            await self._database.write(attempts.mark_shared, place.guild_id, user_id, daily, False)
            raise

    def _tell_of_result(self, guild_id: int) -> None:
        for listener in self._on_result:
            self._clock.spawn(listener(guild_id))

    def _for_posts(self, place: Place) -> Place:
        """Returns where a post may go. The daily works in any channel, but posts keep to the allowed ones."""
        allowed = self._servers.of(place.guild_id).allowed_channels
        if not allowed or (place.parent_id or place.channel_id) in allowed:
            return place
        return Place(place.guild_id, allowed[0])

    async def _daily(self, game: Game[Any, Any], day: int) -> Daily:
        return await self._database.read(attempts.find, day, game.name) or await self._database.write(
            attempts.add, Daily(game, day, deals_of(game), secrets.token_bytes(SECRET_BYTES))
        )
