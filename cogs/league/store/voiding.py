"""The games that a manager can still void, and the notices that are owed of voided ones."""

from bot.store.connection import Connection
from bot.store.sight import IS_IN_SIGHT, Sight, sight_values
from cogs.league.model.boards import OwedNotice, Voidable

_VOIDABLE_A_PAGE = 25
_OF_TABLE = "game_id = (SELECT id FROM games WHERE table_id = ?)"
_COUNTING = "SELECT id, table_id, game, ended_at FROM games WHERE guild_id = ? AND counts_as IS NOT NULL"


async def voidable(db: Connection, guild_id: int, page: int, sight: Sight) -> tuple[list[Voidable], bool]:
    """Returns a page of the games that count, the latest first, and whether there are older ones."""
    size = _VOIDABLE_A_PAGE
    rows = await db.rows(
        f"{_COUNTING} AND {IS_IN_SIGHT} ORDER BY ended_at DESC LIMIT ? OFFSET ?",
        (guild_id, *sight_values(sight), size + 1, page * size),
    )
    return [await _with_totals(db, *row) for row in rows[:size]], len(rows) > size


async def counts_in(db: Connection, guild_id: int, table_id: int, sight: Sight) -> bool:
    query = f"{_COUNTING} AND table_id = ? AND {IS_IN_SIGHT}"
    return await db.row(query, (guild_id, table_id, *sight_values(sight))) is not None


async def _with_totals(db: Connection, game_id: int, table_id: int, game: str, ended_at: float) -> Voidable:
    totals = await db.rows(
        """SELECT iif(user_id IS NULL, NULL, name), total
           FROM placings JOIN players ON players.id = player_id WHERE game_id = ? ORDER BY place, seat""",
        (game_id,),
    )
    return Voidable(table_id, db.games[game], ended_at, totals)


async def untold(db: Connection) -> list[int]:
    """Returns the table ids of the voided games whose channels are still owed a notice."""
    rows = await db.rows("SELECT table_id FROM void_notices CROSS JOIN games ON id = game_id")
    return [table_id for (table_id,) in rows]


async def owed_notice(db: Connection, table_id: int) -> OwedNotice | None:
    row = await db.row(f"SELECT sent_at FROM void_notices WHERE {_OF_TABLE}", (table_id,))
    return OwedNotice(*row) if row else None


async def note_sending(db: Connection, table_id: int, now: float) -> bool:
    """Returns False if the notice is no longer owed."""
    return await db.run(f"UPDATE void_notices SET sent_at = ? WHERE {_OF_TABLE}", (now, table_id)) > 0


async def settle_notice(db: Connection, table_id: int) -> None:
    await db.run(f"DELETE FROM void_notices WHERE {_OF_TABLE}", (table_id,))
