"""Every result of one server, a page at a time."""

from collections.abc import Sequence

import orjson

from bot.store.connection import Connection
from bot.store.games import IS_VOID
from bot.store.real_games import HAS_REAL_CARDS
from bot.store.sight import IS_IN_SIGHT, Sight, sight_values
from cogs.league.model.sheet import SeatResult


async def game_ids(db: Connection, guild_id: int, sight: Sight) -> list[int]:
    """Returns the ids in the order in which the games ended."""
    query = f"SELECT json_group_array(id) FROM games WHERE guild_id = ? AND {IS_IN_SIGHT}"
    return sorted(orjson.loads(await db.value(query, (guild_id, *sight_values(sight)))))


async def results(db: Connection, ids: Sequence[int], first_number: int) -> list[SeatResult]:
    rows = await db.rows(
        f"""SELECT ? + wanted.key, games.game, ended_at, counts_as, {IS_VOID}, placings.player_id,
                   iif(user_id IS NULL, typed_name, name), place, total, quit,
                   iif(counts_as = 'ranked' AND placings.player_id, points, NULL), rating, {HAS_REAL_CARDS}
            FROM json_each(?) AS wanted CROSS JOIN games ON games.id = wanted.value
            CROSS JOIN placings ON placings.game_id = games.id
            LEFT JOIN players ON players.id = placings.player_id
            LEFT JOIN forms ON forms.player_id = players.id AND forms.game = games.game
                               AND forms.game_id = games.id
            ORDER BY 1, place, seat""",
        (first_number, orjson.dumps(ids).decode()),
    )
    return [SeatResult(*row) for row in rows]
