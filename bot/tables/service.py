"""The one path by which a table changes: lock, check, commit, and only then remember and tell."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Concatenate, ParamSpec, Protocol

from bot.clock import Clock
from bot.tables import lobby
from bot.tables.table import Place, Seat, Setup, Table
from bot.text.language import N_
from bot.text.refusals import Refusal

P = ParamSpec("P")
Change = Callable[Concatenate[Table, float, P], Table]
Watcher = Callable[[Table | None, Table], None]

TABLES_A_SERVER = 200
TABLES_A_PERSON = 25


class ChannelTaken(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("This channel already has a table. Join that one, or use the thread option."))


class TableClosed(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("That table has closed. Start a new game with /raub or /rikiki."))


class TableStore(Protocol):
    async def save(self, before: Table | None, after: Table, now: float) -> None:
        """Commits the difference, or raises a Refusal and leaves the store as it was."""


class Tables:
    def __init__(self, store: TableStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._tables: dict[int, Table] = {}
        self._locks: dict[int, asyncio.Lock] = {}
        self._by_channel: dict[int, int] = {}
        self._watchers: list[Watcher] = []
        self.refused_at: dict[int, float] = {}
        """When the store last refused a change of each table."""

    def watch(self, watcher: Watcher) -> None:
        """`watcher(before, after)` hears of each committed change. It must not wait for anything."""
        self._watchers.append(watcher)

    def restore(self, tables: Iterable[Table]) -> None:
        for table in tables:
            self._by_channel[table.place.channel_id] = table.id
            self._locks[table.id] = asyncio.Lock()
            self._tables[table.id] = table

    def all(self) -> list[Table]:
        return list(self._tables.values())

    def find(self, table_id: int) -> Table | None:
        return self._tables.get(table_id)

    def in_channel(self, channel_id: int) -> Table | None:
        return self._tables.get(self._by_channel.get(channel_id, 0))

    def check_room(self, guild_id: int, person: Seat) -> None:
        if sum(table.place.guild_id == guild_id for table in self._tables.values()) >= TABLES_A_SERVER:
            raise Refusal(
                N_("This server has reached its limit of open tables ({limit}). Finish one first."),
                limit=TABLES_A_SERVER,
            )
        self._check_person(person)

    async def open(self, place: Place, setup: Setup, seats: Sequence[Seat]) -> Table:
        if place.channel_id in self._by_channel:
            raise ChannelTaken
        self.check_room(place.guild_id, seats[0])
        # Random, so that no id comes round again, not even after a backup is restored.
        table = Table(secrets.randbelow(2**62) + 1, place, setup, tuple(seats), since=self._clock.now())
        self._by_channel[place.channel_id] = table.id
        try:
            await self._store.save(None, table, table.since)
        except BaseException:
            del self._by_channel[place.channel_id]
            raise
        self.restore([table])
        self._tell(None, table)
        return table

    async def join(self, table_id: int, person: Seat) -> Table:
        self._check_person(person)
        return await self.change(table_id, lobby.join, person)

    async def change(self, table_id: int, change: Change[P], /, *args: P.args, **kwargs: P.kwargs) -> Table:
        if table_id not in self._locks:
            raise TableClosed
        async with self._locks[table_id]:
            before = self._tables.get(table_id)
            if before is None:
                raise TableClosed
            now = self._clock.now()
            after = change(before, now, *args, **kwargs)
            if after is before:
                return before
            try:
                await self._store.save(before, after, now)
            except Refusal:
                self.refused_at[table_id] = now
                raise
            if after.ending:
                self.refused_at.pop(table_id, None)
                del self._tables[table_id], self._locks[table_id], self._by_channel[after.place.channel_id]
            else:
                self._tables[table_id] = after
            self._tell(before, after)
        return after

    async def try_change(
        self, table_id: int, change: Change[P], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """For a change that nobody asked for, so that there is nobody to tell if it is refused."""
        with contextlib.suppress(Refusal):
            await self.change(table_id, change, *args, **kwargs)

    def _check_person(self, person: Seat) -> None:
        user_id = person.user_id or 0
        if sum(table.seat_of(user_id) is not None for table in self._tables.values()) >= TABLES_A_PERSON:
            raise Refusal(
                N_("You have reached the limit of tables for one person ({limit}). Leave one first."),
                limit=TABLES_A_PERSON,
            )

    def _tell(self, before: Table | None, after: Table) -> None:
        for watcher in self._watchers:
            watcher(before, after)
