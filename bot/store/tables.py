"""Lobbies and running games."""

import logging
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from bot.computer.advice import Level
from bot.games.registry import GAMES
from bot.store import games, logs
from bot.store.database import Database
from bot.tables.presence import excuse
from bot.tables.table import Pause, Place, Presence, Seat, Setup, Table, TurnClock

log = logging.getLogger(__name__)


class SqlTableStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, before: Table | None, after: Table, now: float) -> None:
        await self._database.write(save, before, after, now)

    async def load(self, now: float) -> list[Table]:
        """Every open table, with the time since it was last seen charged to nobody."""
        tables, damaged = await self._database.read(load_all, now)
        for table_id, reason in damaged.items():
            log.error("Table %x is damaged and has been set aside: %s", table_id, reason)
            await self._database.write(_set_aside, table_id, reason)
        return tables

    async def mark_seen(self, tables: Sequence[Table], now: float) -> None:
        """At a clean stop. After a crash, a table's downtime runs from its last change instead."""
        await self._database.write(_save_waits, tables, now)


def save(db: Connection, before: Table | None, after: Table, now: float) -> None:
    if after.ending:
        if after.result:
            games.save(db, after)
        db.execute("DELETE FROM tables WHERE id = ?", (after.id,))
        return
    if before is None or before.setup != after.setup or before.secret != after.secret:
        _save_setup(db, after, now)
    _save_waits(db, [after], now)
    if before is None or before.seats != after.seats:
        _save_seats(db, after)
    if after.match:
        logs.append(db, before, after)


def _save_setup(db: Connection, table: Table, now: float) -> None:
    setup = table.setup
    chosen = (setup.game.name, setup.rules.model_dump_json(), setup.clock, setup.level, setup.language)
    db.execute(
        """INSERT INTO tables (id, guild_id, channel_id, parent_id, game, rules, clock, level, language,
                               started_at, secret, since, turn, seen_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (id) DO UPDATE SET rules = excluded.rules, clock = excluded.clock,
               level = excluded.level, language = excluded.language, started_at = excluded.started_at,
               secret = excluded.secret""",
        (table.id, *table.place, *chosen, table.started_at, table.secret, table.since, table.turn, now),
    )


def _save_waits(db: Connection, tables: Sequence[Table], now: float) -> None:
    db.executemany(
        "UPDATE tables SET since = ?, turn = ?, pause = ?, pauses = ?, seen_at = ? WHERE id = ?",
        [(table.since, table.turn, table.pause, table.pauses, now, table.id) for table in tables],
    )


def _save_seats(db: Connection, table: Table) -> None:
    db.execute("DELETE FROM seats WHERE table_id = ? AND seat >= ?", (table.id, len(table.seats)))
    for number, seat in enumerate(table.seats):
        state = (seat.language, seat.presence, seat.missed, seat.votes_to_end)
        if table.match:
            # Who sits where is settled, and a person who has deleted their data must not be stored anew.
            db.execute(
                """UPDATE seats SET language = ?, presence = ?, missed = ?, votes_to_end = ?
                   WHERE table_id = ? AND seat = ?""",
                (*state, table.id, number),
            )
        else:
            player_id = _player_id(db, table.place.guild_id, seat) if seat.is_person else None
            db.execute(
                "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)",
                (table.id, number, player_id, *state),
            )


def _player_id(db: Connection, guild_id: int, seat: Seat) -> int:
    rows = db.execute(
        """INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, ?)
           ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name RETURNING id""",
        (guild_id, seat.user_id, seat.name),
    ).fetchall()
    return int(rows[0][0])


def _set_aside(db: Connection, table_id: int, reason: str) -> None:
    db.execute("UPDATE tables SET damage = ? WHERE id = ?", (reason, table_id))


def load_all(db: Connection, now: float) -> tuple[list[Table], dict[int, str]]:
    """The tables that load, and for each of the others why not."""
    tables, damaged = [], {}
    for (table_id,) in db.execute("SELECT id FROM tables WHERE damage IS NULL").fetchall():
        try:
            tables.append(_load(db, table_id, now))
        except Exception as error:  # noqa: BLE001 - whatever is wrong with one table, the others must load
            damaged[table_id] = f"{type(error).__name__}: {error}"
    return tables, damaged


def _load(db: Connection, table_id: int, now: float) -> Table:
    row = db.execute(
        """SELECT guild_id, channel_id, parent_id, game, rules, clock, level, language,
                  started_at, secret, since, turn, pause, pauses, seen_at FROM tables WHERE id = ?""",
        (table_id,),
    ).fetchone()
    *place, name, rules, clock, level, language, started_at, secret, since, turn, pause, pauses, seen_at = row
    game = GAMES[name]
    setup = Setup(game, game.rules_model.model_validate_json(rules), TurnClock(clock), Level(level), language)
    rows = db.execute(
        """SELECT player_id, user_id, name, language, presence, missed, votes_to_end
           FROM seats LEFT JOIN players ON players.id = player_id WHERE table_id = ? ORDER BY seat""",
        (table_id,),
    )
    seats = tuple(_seat(*row) for row in rows)
    match, authors = logs.load(db, table_id, setup, len(seats)) if started_at is not None else (None, ())
    table = Table(
        table_id,
        Place(*place),
        setup,
        seats,
        since,
        turn,
        started_at,
        secret,
        match,
        authors,
        pause and Pause(pause),
        pauses,
    )
    if not table.seated:
        raise ValueError("nobody is seated")
    return excuse(table, now, down_since=seen_at)


def _seat(
    player_id: Any, user_id: Any, name: Any, language: str, presence: str, missed: int, votes: int
) -> Seat:
    return Seat(player_id is not None, user_id, name or "", language, Presence(presence), missed, bool(votes))
