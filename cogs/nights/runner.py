"""Carries out what each night calls for: its deadlines, its tables and its calls.

A step looks only at what is stored, and does what is missing. A restart is therefore just another step.
"""

import asyncio
import contextlib
import logging
from dataclasses import dataclass, field, replace
from functools import partial

from bot.clock import Clock
from bot.delivery.announcer import Blocked
from bot.services.alarm import FIRST_RETRY_SECONDS, Alarm, PutOff
from bot.services.published import LATE_ARRIVAL_SECONDS
from bot.services.tables import Tables
from bot.services.timers import Timers
from bot.store.database import Database, StoreUnavailable
from bot.store.games import load
from bot.tables import endings, lobby
from bot.tables.seating import take_seat
from bot.tables.table import Ending, Place, Table
from bot.text.refusals import Refusal
from cogs.nights.model import calls, course, games, people
from cogs.nights.model.night import Call, Entrant, Night, Seating, Stage
from cogs.nights.posting import NightPosts
from cogs.nights.service import Nights

log = logging.getLogger(__name__)


@dataclass
class NightRunner:
    """A night has one step and one request under way at a time, which leaves other tables their share."""

    _nights: Nights
    _tables: Tables
    _table_timers: Timers
    _database: Database
    _clock: Clock
    _alarm: Alarm
    _posts: NightPosts
    _seating_latecomers: asyncio.Lock = field(default_factory=asyncio.Lock)
    _night_at: dict[int, int] = field(default_factory=dict)
    """This holds the night of each table."""
    _may_land: dict[tuple[int, int], bool] = field(default_factory=dict)
    """By night and number, this says whether a withdrawn call that was never confirmed may yet appear."""

    def wake(self, night: Night) -> None:
        self._wake(night.id)

    def table_changed(self, before: Table | None, after: Table) -> None:
        if after.id in self._night_at and (after.ending or (before and _have_players_changed(before, after))):
            self._wake(self._night_at.pop(after.id) if after.ending else self._night_at[after.id])

    async def thread_locked(self, thread_id: int) -> None:
        """The other tables need not wait for one at which nobody can play."""
        if (table := self._tables.in_channel(thread_id)) and table.setup.is_round:
            await self._tables.try_change(table.id, endings.stop, Ending.MODERATOR)

    async def arrive(self, night_id: int, person: Entrant) -> Night:
        """Checks a person in and, if a round is on, seats them before it returns the night."""
        await self._nights.change(night_id, people.arrive, person)
        await self._seat_latecomers(night_id)
        return self._nights.get(night_id)

    def _wake(self, night_id: int, at: float = 0) -> None:
        self._alarm.set(f"Night {night_id:x}", partial(self._run, night_id), at)

    async def _run(self, night_id: int) -> float | None:
        try:
            if self._nights.find(night_id):
                await self._step(night_id)
        except Exception:
            # However long a failing message is put off, the night's own deadlines must be kept.
            if night := self._nights.find(night_id):
                self._wake(night_id, max(course.next_due(night), self._clock.now() + FIRST_RETRY_SECONDS))
            raise
        return course.next_due(night) if (night := self._nights.find(night_id)) else None

    async def _step(self, night_id: int) -> None:
        if self._table_timers.is_cut_off(self._nights.get(night_id).place.guild_id):
            raise PutOff("nobody can tap")
        night = await self._nights.change(night_id, course.advance)
        if night.stage is Stage.OVER and self._clock.now() >= night.deadline:
            await self._nights.remove(night_id)
            return
        setback = None
        for seating in night.seatings:
            if seating.points is None and night.is_in_play and not self._clock.stopped:
                try:
                    await self._tend(night_id, seating)
                except PutOff as error:
                    setback = error  # The other tables need not wait for this one.
        await self._seat_latecomers(night_id)
        await self._make_calls(night_id)
        if setback:
            raise setback

    async def _tend(self, night_id: int, seating: Seating) -> None:
        table_id = seating.table_id
        self._night_at[table_id] = night_id
        table = self._tables.find(table_id) or await self._database.read(load, table_id)
        if table is None and not seating.is_opened:
            table = await self._open(self._nights.get(night_id), seating)
        if table is None:
            self._night_at.pop(table_id, None)
            await self._nights.change(night_id, games.table_lost, table_id)
            return
        if table.match is None:
            table = await self._tables.change(table_id, lobby.start_when_gathered)
        night = await self._nights.change(night_id, games.table_seen, table)
        if table.ending:
            return
        if self._posts.is_locked(table.place.channel_id):
            await self.thread_locked(table.place.channel_id)
        await self._tables.try_change(table_id, games.end_if_deserted, night)
        if night.stage is Stage.OVERTIME:
            if table.pause or self._clock.now() >= night.deadline:
                await self._tables.try_change(table_id, endings.end, Ending.TIME_UP)
            else:
                await self._tables.try_change(table_id, endings.call_last_deal)

    async def _open(self, night: Night, seating: Seating) -> Table | None:
        """Returns None if the table cannot be opened."""
        if night.stage is not Stage.ROUND:
            return None
        try:
            if not seating.thread_id or self._tables.in_channel(seating.thread_id):
                thread_id = await self._thread_for(night, seating)
                await self._nights.change(night.id, games.thread_opened, seating.table_id, thread_id)
            # The calls go first, so that the table's own message is the last in its thread.
            with contextlib.suppress(PutOff):
                await self._make_calls(night.id)
            # Opening many tables takes a while, which must not be taken for an outage.
            night = await self._nights.change(night.id, course.advance)
            seating = night.seating_at(seating.table_id)
            place = Place(night.place.guild_id, seating.thread_id, night.place.channel_id)
            if not (seats := games.seats_for(night, seating)):
                return None
            setup = replace(night.setup, is_round=True)
            return await self._tables.open(place, setup, seats, table_id=seating.table_id)
        except StoreUnavailable:
            raise
        except (Blocked, Refusal) as error:
            if self._clock.now() < games.last_try_at(night):
                raise PutOff(error) from error
            log.warning("A table of night %x cannot be opened (%s)", night.id, error)
            return None

    async def _thread_for(self, night: Night, seating: Seating) -> int:
        """A table keeps its thread, unless that is gone or locked, or has another game in it."""
        earlier = games.earlier_thread(night, seating.table_id)
        if self._posts.is_open(earlier) and not self._tables.in_channel(earlier):
            return earlier
        await self._nights.change(night.id, games.thread_tried, seating.table_id)
        return await self._posts.open_thread(night, seating)

    async def _seat_latecomers(self, night_id: int) -> None:
        async with self._seating_latecomers:
            for entrant in self._nights.get(night_id).waiting:
                for table in self._tables_with_room(self._nights.get(night_id), entrant):
                    await self._tables.try_change(table.id, take_seat, entrant.seat)
                    if (seen := self._tables.find(table.id)) and seen.seat_of(entrant.user_id) is not None:
                        await self._nights.change(night_id, games.table_seen, seen)
                        break

    def _tables_with_room(self, night: Night, entrant: Entrant) -> list[Table]:
        """Returns the tables that can take a latecomer, or the one they sat down at just before a crash."""
        tables = list(filter(None, (self._tables.find(seating.table_id) for seating in night.seatings)))
        own = [table for table in tables if table.seat_of(entrant.user_id) is not None]
        free = [table for table in tables if table.has_room]
        return own or (free if night.stage is Stage.ROUND else [])

    async def _make_calls(self, night_id: int) -> None:
        while not self._clock.stopped and (call := self._next_call(night := self._nights.get(night_id))):
            try:
                message_id = await self._make(night, call)
                is_unconfirmed = call.is_tried and not (call.message_id or message_id)
                if is_unconfirmed and (night_id, call.number) not in self._may_land:
                    self._may_land[night_id, call.number] = True
                    self._clock.after(LATE_ARRIVAL_SECONDS, partial(self._look_again, night_id, call.number))
                    continue
            except Blocked as error:
                log.warning("A message of night %x is given up (%s)", night_id, error)
                message_id = 0
            await self._nights.change(night_id, calls.settle, call.number, message_id)
            self._may_land.pop((night_id, call.number), None)

    def _next_call(self, night: Night) -> Call | None:
        return next(
            (one for one in calls.owed(night) if not self._may_land.get((night.id, one.number))), None
        )

    def _look_again(self, night_id: int, number: int) -> None:
        self._may_land[night_id, number] = False
        self._wake(night_id)

    async def _make(self, night: Night, call: Call) -> int:
        """Returns its message, or 0 once it has none."""
        if call.is_stale:
            await self._posts.withdraw(night, call)
            return 0

        async def note() -> bool:
            if not call.is_tried:
                await self._nights.change(night.id, calls.mark_tried, call.number)
            return call._replace(is_tried=True) in self._nights.get(night.id).calls

        return await self._posts.post(night, call, note)


def _have_players_changed(before: Table, after: Table) -> bool:
    """A step is due when a table pauses, or somebody comes or goes, but not after every move."""
    return after.pause is not before.pause or any(
        was.presence is not seat.presence or was.user_id != seat.user_id
        for was, seat in zip(before.seats, after.seats, strict=False)
    )
