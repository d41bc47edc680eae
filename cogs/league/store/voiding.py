"""The games that a manager can still void."""

from bot.store.connection import Connection
from bot.store.sight import IS_IN_SIGHT, Sight, sight_values
from cogs.league.model.boards import Voidable

_VOIDABLE_A_PAGE = 25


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
