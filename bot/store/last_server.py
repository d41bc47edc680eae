"""The server where a person last played, which is the best guess at their time zone."""

from bot.store.connection import Connection


async def of(db: Connection, user_id: int) -> int | None:
    """Finished games, running games and whatever a feature offers to play all count. DMs do not."""
    at_a_table = await db.row(
        """WITH own AS (SELECT id AS player, guild_id AS guild FROM players WHERE user_id = ? AND guild > 0)
           SELECT ended_at AS played_at, guild FROM own CROSS JOIN games
               ON games.id = (SELECT max(game_id) FROM placings WHERE player_id = player)
           UNION ALL
           SELECT started_at, guild FROM seats JOIN own ON player_id = player
               JOIN tables ON tables.id = table_id WHERE started_at IS NOT NULL
           ORDER BY played_at DESC LIMIT 1""",
        (user_id,),
    )
    elsewhere = [await keeper.last_played(db, user_id) for keeper in db.keepers]
    latest: tuple[float, int] | None = max(filter(None, [at_a_table, *elsewhere]), default=None)
    return latest[1] if latest else None
