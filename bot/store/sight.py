"""Keeps a query to the games that the asker may see."""

from typing import NamedTuple

import orjson

from bot.store.connection import Connection
from bot.tables.table import Place


class Sight(NamedTuple):
    """A person may see their own games in a server, and those played in these channels."""

    user_id: int
    channel_ids: frozenset[int] = frozenset()
    is_partial: bool = False
    """Some channel with games in it is hidden from them."""


IS_IN_SIGHT = """(games.channel_id IN (SELECT value FROM json_each(?)) OR EXISTS (
    SELECT 1 FROM placings AS own JOIN players AS asker ON asker.id IN (own.player_id, own.guest_id)
    WHERE own.game_id = games.id AND +asker.user_id = ?))"""
"""This is a condition on `games`, whose values come from `sight_values`."""


def sight_values(sight: Sight) -> tuple[str, int]:
    return orjson.dumps(list(sight.channel_ids)).decode(), sight.user_id


async def places(db: Connection, guild_id: int, user_id: int | None) -> list[Place]:
    """Returns where the server's games were played, or only that person's."""
    if user_id is None:
        rows = await db.rows(
            "SELECT DISTINCT channel_id, parent_id FROM games WHERE guild_id = ?", (guild_id,)
        )
    else:
        rows = await db.rows(
            """SELECT DISTINCT channel_id, parent_id FROM players
               CROSS JOIN placings ON player_id = players.id CROSS JOIN games ON games.id = game_id
               WHERE players.guild_id = ? AND user_id = ?""",
            (guild_id, user_id),
        )
    return [Place(guild_id, *row) for row in rows]
