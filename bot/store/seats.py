"""Who sits at an open table, and what they have picked ahead."""

from operator import attrgetter
from typing import Any

from bot.engine.game import Game
from bot.engine.notation import parse_move
from bot.store.connection import Connection
from bot.tables.table import Pick, Presence, Seat, Table

_state_of = attrgetter("language", "presence", "missed", "votes_to_end", "animal", "only_card", "is_expected")


async def save(db: Connection, before: Table | None, table: Table) -> None:
    if before is None or before.match is None:
        await db.run("DELETE FROM seats WHERE table_id = ? AND seat >= ?", (table.id, len(table.seats)))
    stored = dict(enumerate(before.seats if before else ()))
    for number, seat in enumerate(table.seats):
        if seat == stored.get(number):
            continue
        key = (table.id, number)
        state = _state_of(seat)
        if before is None or table.match is None:
            player_id = await saved_player(db, table, seat)
            db.queue(
                "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*key, player_id, *state),
            )
            continue
        # Only a seat's new holder is stored anew, since an earlier one may have deleted their data.
        if seat.before and len(seat.before) > len(before.seats[number].before):
            await _hand_over(db, key, len(seat.before) - 1, await saved_player(db, table, seat))
        db.queue(
            """UPDATE seats SET language = ?, presence = ?, missed = ?, votes_to_end = ?, animal = ?,
                   only_card = ?, is_expected = ? WHERE table_id = ? AND seat = ?""",
            (*state, *key),
        )


async def _hand_over(db: Connection, key: tuple[int, int], earlier: int, player_id: int | None) -> None:
    await db.run(
        """INSERT INTO earlier_seats
           SELECT table_id, seat, ?, player_id FROM seats WHERE table_id = ? AND seat = ?""",
        (earlier, *key),
    )
    await db.run("UPDATE seats SET player_id = ? WHERE table_id = ? AND seat = ?", (player_id, *key))


async def saved_player(db: Connection, table: Table, seat: Seat) -> int | None:
    """Stores the person under their present name, and returns their id in `players`."""
    if not seat.is_person:
        return None
    player_id: int = await db.value(
        """INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, ?)
           ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name RETURNING id""",
        (table.place.guild_id, seat.user_id, seat.name),
    )
    return player_id


async def load(db: Connection, table_id: int) -> tuple[Seat, ...]:
    rows = await db.rows(
        """SELECT seat, player_id, user_id, name, language, presence, missed, votes_to_end, animal, only_card,
                  is_expected, EXISTS (SELECT 1 FROM earlier_seats WHERE table_id = ?1)
           FROM seats LEFT JOIN players ON players.id = player_id WHERE table_id = ?1 ORDER BY seat""",
        (table_id,),
    )
    earlier = await _earlier(db, table_id) if rows and rows[0][-1] else []
    return tuple(
        player(*who, animal)._replace(
            language=language,
            presence=Presence(presence),
            missed=missed,
            votes_to_end=bool(votes),
            only_card=None if only_card is None else bool(only_card),
            is_expected=bool(is_expected),
            before=tuple(player(*holder, animal) for at, *holder in earlier if at == number),
        )
        for number, *who, language, presence, missed, votes, animal, only_card, is_expected, _ in rows
    )


async def _earlier(db: Connection, table_id: int) -> list[Any]:
    return await db.rows(
        """SELECT seat, player_id, user_id, name FROM earlier_seats
           LEFT JOIN players ON players.id = player_id WHERE table_id = ? ORDER BY seat, number""",
        (table_id,),
    )


def player(*row: Any) -> Seat:
    player_id, user_id, name, animal = row
    return Seat(player_id is not None, user_id, name or "", animal=animal)


def save_picks(db: Connection, before: Table, table: Table) -> None:
    for seat in {pick.seat for pick in before.picks} - {pick.seat for pick in table.picks}:
        db.queue("DELETE FROM picks WHERE table_id = ? AND seat = ?", (table.id, seat))
    for seat, decision, move in table.picks:
        db.queue("INSERT OR REPLACE INTO picks VALUES (?, ?, ?, ?)", (table.id, seat, decision, str(move)))


async def load_picks(db: Connection, table_id: int, game: Game[Any, Any]) -> tuple[Pick, ...]:
    rows = await db.rows("SELECT seat, decision, move FROM picks WHERE table_id = ?", (table_id,))
    return tuple(Pick(seat, decision, parse_move(game, move)) for seat, decision, move in rows)
