"""What a table does by itself: forced and computer moves, missed turns, and closing when idle."""

import asyncio
import hashlib
import logging
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.clock import Clock
from bot.computer.advice import Level
from bot.computer.players import choose
from bot.games.moves import Move
from bot.tables import play, presence
from bot.tables.endings import end
from bot.tables.service import Change, TableClosed, Tables
from bot.tables.table import Author, Ending, Pause, Table
from bot.text.refusals import Refusal
from bot.workers import Worker, WorkerFailed

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_SHORTEST_OUTAGE_SECONDS = 3


class Due(NamedTuple):
    """The next thing to happen if nobody taps. Without an author it is no move, but the end of a wait."""

    at: float
    turn: int
    author: Author | None = None
    seat: int = 0


def next_due(table: Table, pace: float) -> Due:
    if table.match and not table.pause:
        if forced := table.match.forced():
            return Due(table.since + pace, table.turn, Author.FORCED, forced[0])
        to_move = table.match.to_move()
        for seat in to_move:
            if not table.seats[seat].is_playing:
                return Due(table.since + pace, table.turn, Author.COMPUTER, seat)
        if not table.is_solo:
            return Due(table.deadline, table.turn, Author.CLOCK, to_move[0])
    return Due(table.deadline, table.turn)


class Timers:
    """One timer for each table. They run only while people can reach the bot."""

    def __init__(self, tables: Tables, clock: Clock, searcher: Worker, pace: float) -> None:
        self._tables = tables
        self._clock = clock
        self._searcher = searcher
        self._pace = pace
        self._due: dict[int, Due] = {}
        self._handles: dict[int, asyncio.TimerHandle] = {}
        self.held_since: float | None = clock.now()

    def table_changed(self, before: Table | None, table: Table) -> None:
        due = None if table.ending or self.held_since is not None else next_due(table, self._pace)
        if due == self._due.get(table.id):
            return
        self._cancel(table.id)
        if due is None:
            return
        self._due[table.id] = due
        if due.author is Author.COMPUTER and _level(table, due.seat) is Level.STRONG:
            self._clock.spawn(self._search(table, due))
        else:
            self._arm(table.id, due, None)

    def hold(self) -> None:
        if self.held_since is None:
            self.held_since = self._clock.now()
            for table_id in list(self._due):
                self._cancel(table_id)

    async def release(self) -> None:
        down_since, self.held_since = self.held_since, None
        if down_since is None:
            return
        if self._clock.now() - down_since >= _SHORTEST_OUTAGE_SECONDS:
            await asyncio.gather(
                *(self._run(table.id, presence.excuse, down_since) for table in self._tables.all())
            )
        for table in self._tables.all():
            self.table_changed(None, table)

    def _try_again(self, table_id: int) -> None:
        if table := self._tables.find(table_id):
            self.table_changed(None, table)

    def _cancel(self, table_id: int) -> None:
        self._due.pop(table_id, None)
        if handle := self._handles.pop(table_id, None):
            handle.cancel()

    def _arm(self, table_id: int, due: Due, searched: Move | None) -> None:
        act = partial(self._run, table_id, partial(self._act, due=due, searched=searched), due.at)
        self._handles[table_id] = self._clock.after(due.at - self._clock.now(), act)

    async def _search(self, table: Table, due: Due) -> None:
        """Searches during the pace rather than after it, so a computer's speed tells nothing."""
        view = table.running_match().view(due.seat)
        try:
            move = await self._searcher.run(choose, view, Level.STRONG, _seed(table))
        except WorkerFailed:
            log.warning("The search for table %x was late or lost, so a rule of thumb moves", table.id)
            move = None
        except Exception:
            log.exception("The search for table %x failed, so a rule of thumb moves", table.id)
            move = None
        if self._due.get(table.id) is due:
            self._arm(table.id, due, move)

    async def _run(self, table_id: int, change: Change[[float]], due_at: float) -> None:
        try:
            await self._tables.change(table_id, change, due_at)
        except TableClosed:
            return
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("Table %x could not go on by itself, and will try again", table_id)
            self._cancel(table_id)
            self._clock.after(_RETRY_SECONDS, partial(self._try_again, table_id))

    def _act(self, table: Table, now: float, _due_at: float, *, due: Due, searched: Move | None) -> Table:
        if next_due(table, self._pace) != due:
            return table  # A tap got there first.
        if due.author in (None, Author.CLOCK) and self._tables.refused_at.get(table.id, 0) > table.since:
            # For part of this wait nobody could move, so it begins again.
            return replace(table, since=now)
        if due.author is None:
            lapses = table.pause is Pause.HOST
            return presence.lift_pause(table, now, Pause.HOST) if lapses else end(table, now, Ending.IDLE)
        match = table.running_match()
        if forced := match.forced():
            return play.apply(table, now, *forced, Author.FORCED)
        thumb = Level.EASY if _level(table, due.seat) is Level.EASY else Level.NORMAL
        move = searched or choose(match.view(due.seat), thumb, _seed(table))
        return play.apply(table, now, due.seat, move, due.author)


def _level(table: Table, seat: int) -> Level:
    """A stand-in is always `normal`, so that staying away is no way to have `strong` play for you."""
    return Level.NORMAL if table.seats[seat].is_person else table.setup.level


def _seed(table: Table) -> int:
    moves = sum(map(len, table.authors))
    return int.from_bytes(hashlib.sha256(table.secret + f"computer/{moves}".encode()).digest()[:4])
