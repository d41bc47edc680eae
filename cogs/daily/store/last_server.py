"""The server where a person last played, which is the best guess at their time zone."""

from bot.store.connection import Connection


async def of(db: Connection, user_id: int) -> int | None:
    """Finished games, running games and dailies all count. Those in DMs do not."""
    guild_id: int | None = await db.value(
        """WITH own AS (SELECT id AS player, guild_id AS guild FROM players WHERE user_id = :user)
           SELECT guild FROM (
               SELECT guild, ended_at AS played_at FROM own CROSS JOIN games
                   ON games.id = (SELECT max(game_id) FROM placings WHERE player_id = player)
               UNION ALL
               SELECT guild, started_at FROM seats JOIN own ON player_id = player
                   JOIN tables ON tables.id = table_id WHERE started_at IS NOT NULL
               UNION ALL
               SELECT guild_id, asked_at FROM daily_last_servers WHERE user_id = :user)
           WHERE guild > 0 ORDER BY played_at DESC LIMIT 1""",
        {"user": user_id},
    )
    return guild_id
