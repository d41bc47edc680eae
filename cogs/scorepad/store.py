"""Score pads and their seats."""

import orjson

from bot.store import games
from bot.store.connection import Connection
from bot.tables.table import Place, Seat, Setup
from cogs.scorepad.model.pad import Pad


async def add(db: Connection, pad: Pad) -> None:
    setup = (pad.setup.game.name, pad.setup.rules.model_dump_json(), pad.setup.language)
    await db.run(
        "INSERT INTO pads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, '[]', 0, ?)",
        (pad.id, *pad.place, *setup, pad.scorer_id, pad.rematch_of, pad.opened_at, pad.expires_at),
    )
    await db.run_many(
        "INSERT INTO pad_seats VALUES (?, ?, ?, ?, 0)",
        [(pad.id, number, seat.user_id, seat.name) for number, seat in enumerate(pad.seats)],
    )


async def save(db: Connection, before: Pad, pad: Pad) -> None:
    """The last confirmation and the league's counting share a transaction, so a game counts exactly once."""
    await db.run(
        "UPDATE pads SET message_id = ?, log = ?, is_finished = ?, expires_at = ? WHERE id = ?",
        (pad.message_id, orjson.dumps(pad.log).decode(), pad.is_finished, pad.expires_at, pad.id),
    )
    for seat in before.confirmed ^ pad.confirmed:
        await db.run(
            "UPDATE pad_seats SET has_confirmed = ?, name = ? WHERE pad_id = ? AND seat = ?",
            (seat in pad.confirmed, pad.seats[seat].name, pad.id, seat),
        )
    if pad.counted and not before.counted:
        await games.save(db, pad.counted)


async def note_message(db: Connection, pad_id: int, message_id: int) -> None:
    await db.run("UPDATE pads SET message_id = ? WHERE id = ?", (message_id, pad_id))


async def load(db: Connection, pad_id: int) -> Pad | None:
    row = await db.row(
        """SELECT guild_id, channel_id, parent_id, game, rules, language, log,
                  scorer_id, opened_at, expires_at, rematch_of, message_id FROM pads WHERE id = ?""",
        (pad_id,),
    )
    if row is None:
        return None
    *place, name, rules, language, log, scorer_id, opened_at, expires_at, rematch_of, message_id = row
    game = db.games[name]
    seats = await db.rows(
        "SELECT seat, user_id, name, has_confirmed FROM pad_seats WHERE pad_id = ? ORDER BY seat", (pad_id,)
    )
    return Pad(
        pad_id,
        Place(*place),
        Setup(game, game.rules_model.model_validate_json(rules), language=language),
        tuple(Seat(True, user_id, name) for _, user_id, name, _ in seats),
        scorer_id,
        opened_at,
        expires_at,
        rematch_of,
        message_id,
        tuple(orjson.loads(log)),
        frozenset(seat for seat, *_, has_confirmed in seats if has_confirmed),
        await games.load(db, pad_id) if expires_at is None else None,
    )


async def unfinished(db: Connection, guild_id: int, scorer_id: int | None) -> list[Pad]:
    """Returns those that the person opened in that server, the oldest first."""
    rows = await db.rows(
        "SELECT id FROM pads WHERE scorer_id = ? AND +guild_id = ? AND NOT is_finished ORDER BY opened_at",
        (scorer_id, guild_id),
    )
    return [pad for (pad_id,) in rows if (pad := await load(db, pad_id))]


async def open_for(db: Connection, guild_id: int, user_id: int) -> list[Pad]:
    """Returns the person's pads in that server that still want a tap from someone, the last used first."""
    rows = await db.rows(
        """SELECT id FROM pads
           WHERE (scorer_id = ?1 OR id IN (SELECT pad_id FROM pad_seats WHERE user_id = ?1))
               AND +guild_id = ?2 AND +expires_at IS NOT NULL
               AND (NOT is_finished
                    OR EXISTS (SELECT 1 FROM pad_seats WHERE pad_id = id AND user_id IS NOT NULL))
           ORDER BY +expires_at DESC""",
        (user_id, guild_id),
    )
    return [pad for (pad_id,) in rows if (pad := await load(db, pad_id))]


async def ids_of_person(db: Connection, user_id: int) -> list[int]:
    """Returns the pads that they opened or were mentioned on, the oldest first."""
    rows = await db.rows(
        """SELECT id FROM pads
           WHERE scorer_id = ?1 OR id IN (SELECT pad_id FROM pad_seats WHERE user_id = ?1)
           ORDER BY opened_at""",
        (user_id,),
    )
    return [pad_id for (pad_id,) in rows]


async def delete(db: Connection, pad_id: int) -> None:
    await db.run("DELETE FROM pads WHERE id = ?", (pad_id,))


async def next_expiry(db: Connection) -> float | None:
    soonest: float | None = await db.value("SELECT min(expires_at) FROM pads WHERE expires_at IS NOT NULL")
    return soonest


async def delete_expired(db: Connection, now: float) -> None:
    await db.run("DELETE FROM pads WHERE expires_at <= ?", (now,))
