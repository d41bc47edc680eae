"""The one path by which a table changes: lock, check, commit, and only then remember and tell."""

import asyncio
import contextlib
import logging
import secrets
import sqlite3
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from bot.clock import Clock
from bot.engine.game import Games
from bot.store import games as ended_games
from bot.store import sight
from bot.store import tables as stored
from bot.store.database import Database, StoreUnavailable
from bot.tables import lobby, presence, seating
from bot.tables.table import Place, Seat, Setup, Table
from bot.text.language import N_
from bot.text.refusals import NothingHere, Offer, Refusal

P = ParamSpec("P")
Change = Callable[Concatenate[Table, float, P], Table]
Watcher = Callable[[Table | None, Table], None]

log = logging.getLogger(__name__)

TABLES_A_SERVER = 200
TABLES_A_PERSON = 25
# Each try waits for a busy database for most of a second.
_RETRIES_AT_START = 10


class ChannelTaken(Refusal):
    def __init__(self, table: Table) -> None:
        super().__init__(N_("This channel already has a table. For another, use the thread option."))
        self.table = table


class TableClosed(NothingHere):
    def __init__(self, games: Games) -> None:
        super().__init__(N_("That table has closed. Start a new game with {commands}."), games)


class Tables:
    def __init__(self, database: Database, clock: Clock, games: Games) -> None:
        self._database = database
        self.games = games
        self._clock = clock
        self._tables: dict[int, Table] = {}
        self._locks: dict[int, asyncio.Lock] = {}
        self._by_channel: dict[int, int] = {}
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._watchers: list[Watcher] = []
        self.refused_at: dict[int, float] = {}
        """This holds the time at which the store last refused a change of each table."""

    def watch(self, watcher: Watcher) -> None:
        """`watcher(before, after)` hears of each committed change. It must not wait for anything."""
        self._watchers.append(watcher)

    async def load(self) -> None:
        """Loads every open table. The time for which the bot was down counts against no player."""
        tables, damaged = await self._read_all()
        for table in tables:
            # Those that were set aside come last, and wait if another table has their channel by now.
            if not self.in_channel(table.place.channel_id):
                self._remember(table)
        for table_id, reason in damaged.items():
            log.error("Table %x is damaged and has been set aside: %s", table_id, reason)
        with contextlib.suppress(StoreUnavailable):
            await self._database.write(stored.note_damage, damaged, list(self._tables))

    async def _read_all(self) -> tuple[list[Table], dict[int, str]]:
        for _ in range(_RETRIES_AT_START):
            with contextlib.suppress(sqlite3.OperationalError):
                return await self._database.read(stored.load_all, self._clock.now())
        return await self._database.read(stored.load_all, self._clock.now())

    async def mark_seen(self, tables: Sequence[Table]) -> None:
        # After a failed login there are none, and the database was never opened.
        if tables:
            with contextlib.suppress(StoreUnavailable):
                await self._database.write(stored.mark_seen, tables, self._clock.now())

    def all(self) -> list[Table]:
        return list(self._tables.values())

    def find(self, table_id: int) -> Table | None:
        return self._tables.get(table_id)

    def get(self, table_id: int) -> Table:
        if table_id not in self._tables:
            raise TableClosed(self.games)
        return self._tables[table_id]

    def in_channel(self, channel_id: int) -> Table | None:
        return self._tables.get(self._by_channel.get(channel_id, 0))

    async def ended(self, table_id: int) -> Table | None:
        return await self._database.read(ended_games.load, table_id)

    async def last_ended_in(self, channel_id: int) -> int | None:
        return await self._database.read(ended_games.last_in, channel_id)

    async def places_played(self, guild_id: int, user_id: int | None) -> list[Place]:
        return await self._database.read(sight.places, guild_id, user_id)

    def check_room(self, guild_id: int, person: Seat | None) -> None:
        if sum(table.place.guild_id == guild_id for table in self._tables.values()) >= TABLES_A_SERVER:
            raise Refusal(
                N_("This server has reached its limit of open tables ({limit}). Finish one first."),
                limit=TABLES_A_SERVER,
            )
        if person:
            self._check_person(person)

    def of_person(self, user_id: int) -> list[Table]:
        return [table for table in self._tables.values() if table.seat_of(user_id) is not None]

    async def open(self, place: Place, setup: Setup, seats: Sequence[Seat], table_id: int = 0) -> Table:
        """Opens a table. With a `table_id`, asking again after a crash returns the same table."""
        # Of two who open one at the same moment, the second must find the first one's table.
        async with self._opening.setdefault(place.channel_id, asyncio.Lock()):
            if taken := self.in_channel(place.channel_id):
                if taken.id == table_id:
                    return taken
                raise ChannelTaken(taken)
            # One person's limit must not cost the others at their table a round.
            self.check_room(place.guild_id, None if setup.is_round else seats[0])
            # Ids are random, so that none comes round again, not even after a backup is restored.
            table_id, now = table_id or secrets.randbelow(2**62) + 1, self._clock.now()
            seated = tuple(seat._replace(username="") for seat in seats)
            table = Table(table_id, place, setup, seated, since=now, host_seen_at=now)
            await self._database.write(stored.save, None, table, now)
            self._remember(table)
            self._tell(None, table)
        return table

    async def join(self, table_id: int, person: Seat) -> Table:
        """Seats a person in a lobby, or in their old seat. In a running game a newcomer needs `admit`."""
        self._check_person(person)
        has_sat = seating.own_seat_before(self.get(table_id), person.user_id or 0) is not None
        return await self.change(
            table_id, seating.take_seat if has_sat and self.get(table_id).match else lobby.join, person
        )

    async def admit(self, table_id: int, person: Seat, host_id: int) -> Table:
        self._check_person(person)
        return await self.change(table_id, seating.admit, person, host_id)

    async def greet(self, table: Table | None, person: Seat) -> None:
        """Notes that a person is present, at each tap or command. It takes no lock if nothing changes."""
        if table and presence.show_up(table, self._clock.now(), person) is not table:
            with contextlib.suppress(TableClosed):
                await self.change(table.id, presence.show_up, person)

    async def change(self, table_id: int, change: Change[P], /, *args: P.args, **kwargs: P.kwargs) -> Table:
        async with self._locks[self.get(table_id).id]:
            before, now = self.get(table_id), self._clock.now()
            after = change(before, now, *args, **kwargs)
            if after is before:
                return before
            try:
                await self._database.write(stored.save, before, after, now)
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
        """Makes a change that nobody asked for, and so ignores a refusal."""
        with contextlib.suppress(Refusal):
            await self.change(table_id, change, *args, **kwargs)

    def _remember(self, table: Table) -> None:
        self._by_channel[table.place.channel_id] = table.id
        self._locks[table.id] = asyncio.Lock()
        self._tables[table.id] = table

    def _check_person(self, person: Seat) -> None:
        if len(self.of_person(person.user_id or 0)) >= TABLES_A_PERSON:
            raise Refusal(
                N_("You have reached the limit of tables for one person ({limit}). Leave one first."),
                limit=TABLES_A_PERSON,
            ).offering(Offer(N_("My games"), "games"))

    def _tell(self, before: Table | None, after: Table) -> None:
        for watcher in self._watchers:
            watcher(before, after)
