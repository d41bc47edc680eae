"""Lobbies and running games."""

import sqlite3
from collections.abc import Mapping, Sequence

from bot.engine.computer import Level
from bot.store import games, logs, seats
from bot.store.connection import Connection
from bot.tables import presence
from bot.tables.table import Pause, Place, Presence, Setup, Table, TurnClock


async def save(db: Connection, before: Table | None, after: Table, now: float) -> None:
    """A move only queues its statements, so that the moves of one commit share their hops."""
    if after.ending:
        if after.result:
            await games.save(db, after)
        await db.run("DELETE FROM tables WHERE id = ?", (after.id,))
        return
    if before is None or before.setup != after.setup or before.secret != after.secret:
        await _save_setup(db, after, now)
    _save_wait(db, after, now)
    if before is None or before.seats != after.seats:
        await seats.save(db, before, after)
    if before and before.has_called != after.has_called:
        db.queue("UPDATE tables SET has_called = ? WHERE id = ?", (after.has_called, after.id))
    if before and before.picks != after.picks:
        seats.save_picks(db, before, after)
    if after.match:
        logs.append(db, before, after)


async def _save_setup(db: Connection, table: Table, now: float) -> None:
    setup = table.setup
    chosen = (setup.game.name, setup.rules.model_dump_json(), setup.clock, setup.level, setup.language)
    begun = (table.started_at, table.secret, table.since, table.turn)
    await db.run(
        """INSERT INTO tables (id, guild_id, channel_id, parent_id, game, rules, clock, level, language,
                               started_at, secret, since, turn, seen_at, is_round)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (id) DO UPDATE SET rules = excluded.rules, clock = excluded.clock,
               level = excluded.level, language = excluded.language, started_at = excluded.started_at,
               secret = excluded.secret""",
        (table.id, *table.place, *chosen, *begun, now, setup.is_round),
    )


async def mark_seen(db: Connection, tables: Sequence[Table], now: float) -> None:
    """Stores the time of a clean stop. After a crash, a table's downtime runs from its last change."""
    for table in tables:
        _save_wait(db, table, now)


def _save_wait(db: Connection, table: Table, now: float) -> None:
    wait = (table.since, table.turn, table.pause, table.pauses)
    db.queue(
        """UPDATE tables SET since = ?, turn = ?, pause = ?, pauses = ?, host_seen_at = ?, vote_lapses_at = ?,
               is_last_deal = ?, seen_at = ? WHERE id = ?""",
        (*wait, table.host_seen_at, table.vote_lapses_at, table.is_last_deal, now, table.id),
    )


async def note_damage(db: Connection, damaged: Mapping[int, str], sound: Sequence[int]) -> None:
    reasons = [*damaged.items(), *((table_id, None) for table_id in sound)]
    await db.run_many("UPDATE tables SET damage = ?2 WHERE id = ?1 AND damage IS NOT ?2", reasons)


async def forget(db: Connection, user_id: int, now: float) -> None:
    """Takes a person out of each table at which they still sit."""
    rows = await db.rows(
        """SELECT table_id FROM seats JOIN players ON players.id = player_id
           WHERE user_id = ? AND presence != ?""",
        (user_id, Presence.LEFT),
    )
    tables, _ = await _load_each(db, rows, now)
    for table in tables:
        await save(db, table, presence.forget(table, now, user_id), now)


async def load_all(db: Connection, now: float) -> tuple[list[Table], dict[int, str]]:
    """Returns the tables that load, and why each other does not. Those set aside are tried again, last."""
    return await _load_each(db, await db.rows("SELECT id FROM tables ORDER BY damage IS NOT NULL"), now)


async def _load_each(
    db: Connection, ids: Sequence[tuple[int]], now: float
) -> tuple[list[Table], dict[int, str]]:
    tables, damaged = [], {}
    for (table_id,) in ids:
        try:
            tables.append(await _load(db, table_id, now))
        except (sqlite3.OperationalError, MemoryError):
            raise  # It says nothing about this table.
        except Exception as error:  # noqa: BLE001 - whatever is wrong with one table, the others must load
            damaged[table_id] = f"{type(error).__name__}: {error}"
    return tables, damaged


async def _load(db: Connection, table_id: int, now: float) -> Table:
    *row, has_called = await db.row(
        """SELECT guild_id, channel_id, parent_id, game, rules, clock, level, language, started_at, secret,
                  since, turn, pause, pauses, host_seen_at, vote_lapses_at, is_last_deal, seen_at, is_round,
                  has_called
           FROM tables WHERE id = ?""",
        (table_id,),
    )
    *place, name, rules, clock, level, language, started_at, secret = row[:10]
    since, turn, pause, pauses, host_seen_at, vote_lapses_at, is_last_deal, seen_at, is_round = row[10:]
    game, seated = db.games[name], await seats.load(db, table_id)
    house_rules = game.rules_model.model_validate_json(rules)
    setup = Setup(game, house_rules, TurnClock(clock), Level(level), language, bool(is_round))
    has_started = started_at is not None
    match, authors = await logs.load(db, table_id, setup, len(seated)) if has_started else (None, ())
    table = Table(
        table_id,
        Place(*place),
        setup,
        seated,
        since,
        turn,
        started_at,
        secret,
        match,
        authors,
        pause and Pause(pause),
        pauses,
        host_seen_at=host_seen_at,
        vote_lapses_at=vote_lapses_at,
        is_last_deal=bool(is_last_deal),
        has_called=bool(has_called),
        picks=await seats.load_picks(db, table_id, game),
    )
    if not table.seated:
        raise ValueError("nobody is seated")
    return presence.excuse(table, now, down_since=seen_at)
