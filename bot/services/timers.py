"""Wakes each table when its next automatic step is due."""

import asyncio
import logging
from functools import partial

from bot.clock import Clock
from bot.engine.computer import Level, choose
from bot.engine.moves import Move
from bot.services.shards import Shards
from bot.services.tables import Change, TableClosed, Tables
from bot.tables import presence
from bot.tables.due import Due, act, level_of, next_due, seed_of
from bot.tables.table import Author, Table
from bot.text.refusals import Refusal
from bot.workers import Worker

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_SHORTEST_OUTAGE_SECONDS = 3
# A timer that fires later than this shows that the machine slept, or that the bot stood still.
_LATE_SECONDS = 10
_EVERY_SHARD = None
# A block of our address cuts off every shard too, but the gateway's return does not end it.
_BLOCK = -1


class Timers:
    """Each table has one timer, which runs only while that table's people can reach the bot."""

    def __init__(self, tables: Tables, clock: Clock, searcher: Worker, pace: float, shards: Shards) -> None:
        self._tables = tables
        self._clock = clock
        self._searcher = searcher
        self._pace = pace
        self._shards = shards
        self._due: dict[int, Due] = {}
        self._handles: dict[int, asyncio.TimerHandle] = {}
        self._down_since: dict[int | None, float] = {_EVERY_SHARD: clock.now()}
        self._clock_offset: float | None = None
        self._block_end: asyncio.TimerHandle | None = None

    @property
    def has_outage(self) -> bool:
        """A block is left out, since a restart for a failed health check could not mend it."""
        return any(shard != _BLOCK for shard in self._down_since)

    def is_cut_off(self, guild_id: int) -> bool:
        return not self._down_since.keys().isdisjoint(
            (_EVERY_SHARD, _BLOCK, self._shards.of_server(guild_id))
        )

    def is_held(self, table: Table) -> bool:
        return any(self._needs(table, shard) for shard in self._down_since)

    def table_changed(self, before: Table | None, table: Table) -> None:
        self.excuse_clock_jump()
        due = None if table.ending or self.is_held(table) else next_due(table, self._pace)
        if due == self._due.get(table.id):
            return
        self._cancel(table.id)
        if due is None:
            return
        self._due[table.id] = due
        is_strong = due.author is Author.COMPUTER and level_of(table, due.seat) is Level.STRONG
        if is_strong and len(table.running_match().legal(due.seat)) > 1:
            self._clock.spawn(self._search(table, due))
        else:
            self._arm(table.id, due, None)

    def hold(self, shard: int) -> None:
        self._down_since.setdefault(shard, self._clock.now())
        for table in filter(self.is_held, self._tables.all()):
            self._cancel(table.id)

    def hold_for_block(self, seconds: float) -> None:
        self.hold(_BLOCK)
        if self._block_end:
            self._block_end.cancel()
        self._block_end = self._clock.after(seconds, partial(self.release, _BLOCK))

    async def release(self, shard: int | None = _EVERY_SHARD) -> None:
        self.excuse_clock_jump()
        if (down_since := self._down_since.get(shard)) is None:
            return
        del self._down_since[shard]
        if self._clock.now() - down_since >= _SHORTEST_OUTAGE_SECONDS:
            held = [table for table in self._tables.all() if self._needs(table, shard)]
            await asyncio.gather(*(self._run(table.id, presence.excuse, down_since) for table in held))
        for table in self._tables.all():
            self.table_changed(None, table)

    def excuse_clock_jump(self) -> None:
        """Moves every table's times along with a jump of the clock, so that it costs nobody a turn."""
        now, before = self._clock.now(), self._clock_offset
        self._clock_offset = now - self._clock.steady()
        if before is not None and abs(jump := self._clock_offset - before) >= _SHORTEST_OUTAGE_SECONDS:
            log.warning("The clock jumped by %+.0f s, which is charged to no game", jump)
            self._down_since = {shard: since + jump for shard, since in self._down_since.items()}
            for table in self._tables.all():
                self._clock.spawn(self._run(table.id, presence.excuse, now - jump))

    def _needs(self, table: Table, shard: int | None) -> bool:
        return shard in (_EVERY_SHARD, _BLOCK) or shard in self._shards.of_table(table)

    def _try_again(self, table_id: int) -> None:
        if table := self._tables.find(table_id):
            self.table_changed(None, table)

    def _cancel(self, table_id: int) -> None:
        self._due.pop(table_id, None)
        if handle := self._handles.pop(table_id, None):
            handle.cancel()

    def _arm(self, table_id: int, due: Due, searched: Move | None) -> None:
        now = self._clock.now()
        step = partial(self._run, table_id, self._act, due, searched, now)
        self._handles[table_id] = self._clock.after(due.at - now, step)

    async def _search(self, table: Table, due: Due) -> None:
        """Searches during the pace rather than after it, so a computer's speed tells nothing."""
        view = table.running_match().view(due.seat)
        try:
            move = await self._searcher.try_run(choose, view, Level.STRONG, seed_of(table))
        except Exception:
            log.exception("The search for table %x failed, so `normal` moves", table.id)
            move = None
        if self._due.get(table.id) is due:
            self._arm(table.id, due, move)

    async def _run(self, table_id: int, change: Change[...], *args: object) -> None:
        try:
            await self._tables.change(table_id, change, *args)
        except TableClosed:
            return
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("Table %x could not go on by itself, and will try again", table_id)
            self._cancel(table_id)
            self._clock.after(_RETRY_SECONDS, partial(self._try_again, table_id))

    def _act(self, table: Table, now: float, due: Due, searched: Move | None, armed_at: float) -> Table:
        if next_due(table, self._pace) != due:
            return table  # A tap got there first.
        if now - max(due.at, armed_at) > _LATE_SECONDS:
            # Nobody knows when the outage began, so all the time since the timer was set is given back.
            table = presence.excuse(table, now, down_since=armed_at)
            if due.author in (None, Author.CLOCK):
                self._cancel(table.id)  # This timer is spent, even if the same step is still due.
                return table
        return act(table, now, due, searched, self._tables.refused_at.get(table.id, 0))
