"""What a query is handed: a connection, the games, and the keepers of the features' rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import aiosqlite

from bot.engine.game import Games
from bot.store.keeper import Keeper


class Connection:
    """Each call is one hop to aiosqlite's thread and back, which is slow while the bot is busy."""

    def __init__(self, raw: aiosqlite.Connection, games: Games, keepers: Sequence[Keeper] = ()) -> None:
        self.raw = raw
        self.games = games
        """These are the games that the stored tables may be of."""
        self.keepers = keepers
        self._queued: defaultdict[str, list[Any]] = defaultdict(list)

    async def rows(self, sql: str, values: Any = ()) -> list[Any]:
        await self._flush()
        return list(await self.raw.execute_fetchall(sql, values))

    async def row(self, sql: str, values: Any = ()) -> Any:
        return next(iter(await self.rows(sql, values)), None)

    async def value(self, sql: str, values: Any = ()) -> Any:
        row = await self.row(sql, values)
        return row and row[0]

    async def run(self, sql: str, values: Any = ()) -> int:
        """Returns how many rows it changed."""
        await self._flush()
        return (await self.raw.execute(sql, values)).rowcount

    async def run_many(self, sql: str, rows: Iterable[Any]) -> None:
        await self._flush()
        await self.raw.executemany(sql, rows)

    async def meta(self, key: str) -> Any:
        """Returns one of the single values that the `meta` table keeps, or None."""
        return await self.value("SELECT value FROM meta WHERE key = ?", (key,))

    async def set_meta(self, key: str, value: str) -> None:
        await self.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))

    def queue(self, sql: str, values: Any) -> None:
        """Holds a statement until the next call, to run in one hop with its like. Their order may change."""
        self._queued[sql].append(values)

    async def rollback(self) -> None:
        self._queued.clear()
        await self.raw.rollback()

    async def _flush(self) -> None:
        while self._queued:
            await self.raw.executemany(*self._queued.popitem())
