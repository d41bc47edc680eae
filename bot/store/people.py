"""All that is stored about one person: handing it over, and erasing it."""

from typing import Any, NamedTuple

from bot.store import tables
from bot.store.connection import Connection
from bot.store.servers import PLAYERS_ROWS, SERVERS_ROWS
from cogs.daily.store import personal_data as daily_erasure
from cogs.history.store import IS_VOID
from cogs.league.model.boards import Rivalry
from cogs.league.store.careers import careers
from cogs.nights import store as nights

_GAMES_A_READ = 1000


class Membership(NamedTuple):
    player_id: int
    guild_id: int
    name: str
    statistics: list[dict[str, Any]]


async def memberships(db: Connection, user_id: int) -> list[Membership]:
    rows = await db.rows("SELECT id, guild_id, name FROM players WHERE user_id = ?", (user_id,))
    return [
        Membership(player_id, guild_id, name, await _statistics(db, guild_id, user_id, player_id))
        for player_id, guild_id, name in rows
    ]


async def games_after(db: Connection, player_id: int, game_id: int) -> tuple[int, str] | None:
    """The id to go on from, and some of their games as JSON objects with commas between."""
    last_id, objects = await db.row(
        f"""SELECT max(game_id), group_concat(json_object(
                      'game', game, 'channel_id', CAST(channel_id AS TEXT),
                      'ended', strftime('%Y-%m-%dT%H:%M:%SZ', ended_at, 'unixepoch'), 'counts_as', counts_as,
                      'voided', json(iif({IS_VOID}, 'true', 'false')),
                      'seat', seat, 'total', total, 'place', place, 'quit', json(iif(quit, 'true', 'false')),
                      'league_points', iif(counts_as IS NULL, 0, points), 'rating', rating), ',' || char(10))
           FROM (SELECT * FROM placings WHERE player_id = ? AND game_id > ? ORDER BY game_id LIMIT ?)
           CROSS JOIN games ON id = game_id LEFT JOIN forms USING (player_id, game, game_id)""",
        (player_id, game_id, _GAMES_A_READ),
    )
    return (last_id, objects) if objects else None


async def everyone(db: Connection) -> set[int]:
    """The Discord id of each person of whom anything is stored."""
    rows = await db.rows(
        """SELECT user_id FROM players WHERE user_id IS NOT NULL UNION SELECT id FROM preferences
           UNION SELECT user_id FROM daily_attempts UNION SELECT user_id FROM daily_last_servers"""
    )
    stored, _ = await nights.load_all(db)
    return {user_id for (user_id,) in rows}.union(*(night.user_ids for night in stored))


async def erase(db: Connection, user_id: int, now: float) -> None:
    """All that is stored of them. Their seats stay, without an owner, so nobody else's standing changes."""
    await nights.forget(db, user_id, now)
    await tables.forget(db, user_id, now)
    await _erase_games_in_dms(db, user_id)
    await db.run("UPDATE players SET user_id = NULL, name = '' WHERE user_id = ?", (user_id,))
    await db.run("DELETE FROM posts WHERE user_id = ?", (user_id,))
    await daily_erasure.erase(db, user_id)
    await db.run("DELETE FROM preferences WHERE id = ?", (user_id,))


async def _erase_games_in_dms(db: Connection, user_id: int) -> None:
    """They are kept as a server's would be, under minus the user's id, and nobody else has a part in them."""
    own = (-user_id,)
    for table, key in (("tables", "id"), ("games", "table_id")):
        await db.run(
            f"DELETE FROM posts WHERE table_id IN (SELECT {key} FROM {table} WHERE guild_id = ?)", own
        )
    for table in PLAYERS_ROWS:
        await db.run(
            f"DELETE FROM {table} WHERE player_id IN (SELECT id FROM players WHERE guild_id = ?)", own
        )
    for table in (*SERVERS_ROWS, "games", "totals", "players"):
        await db.run(f"DELETE FROM {table} WHERE guild_id = ?", own)


async def _head_to_head(db: Connection, guild_id: int, player_id: int, game: str) -> list[dict[str, int]]:
    """A rival goes by their internal number, since their name is their own data."""
    rows = await db.rows(
        """SELECT rival_id, ahead, level, behind FROM rivalries WHERE player_id = ?1 AND game = ?2
           UNION ALL
           SELECT id, behind, level, ahead FROM players CROSS JOIN rivalries ON player_id = id
           WHERE guild_id = ?3 AND game = ?2 AND rival_id = ?1 ORDER BY 1""",
        (player_id, game, guild_id),
    )
    return [{"rival": rival, **Rivalry(*record)._asdict()} for rival, *record in rows if any(record)]


async def _statistics(db: Connection, guild_id: int, user_id: int, player_id: int) -> list[dict[str, Any]]:
    return [
        {
            "game": career.game.name,
            "games": career.games,
            "wins": career.wins,
            "rating": career.ratings[-1] if career.ratings else None,
            "streak": career.streak,
            "best_streak": career.best_streak,
            "tallies": {key: tally._asdict() for key, tally in career.tallies.items()},
            "titles": [month.first_day.isoformat()[:7] for month in career.titles],
            "head_to_head": await _head_to_head(db, guild_id, player_id, career.game.name),
        }
        for career in await careers(db, guild_id, user_id, user_id)
    ]
