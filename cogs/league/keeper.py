"""What the league keeps of games, people and servers."""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson

from bot.engine.game import Tally
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.games import IS_VOID
from bot.store.keeper import Keeper
from bot.store.people import exported_server_id
from bot.store.servers import NO_SERVER
from bot.tables.table import Place
from cogs.league.model.boards import Rivalry
from cogs.league.store import counting
from cogs.league.store.careers import careers

_GAMES_A_READ = 1000
_ROWS_A_PIECE = 150
# Each of these tables goes by player and game, and then by the column given here.
_PLAYERS_ROWS = {"forms": "game_id", "tallies": "key", "rivalries": "rival_id"}
_PLAYERS_OF = "player_id IN (SELECT id FROM players WHERE guild_id = ?)"


class LeagueKeeper(Keeper):
    async def count_game(self, db: Connection, game_id: int, tallies: Sequence[Mapping[str, Tally]]) -> None:
        await counting.count(db, game_id, tallies)

    async def export(self, database: Database, user_id: int) -> dict[str, object]:
        rows = await database.read(
            Connection.rows, "SELECT id, guild_id, name FROM players WHERE user_id = ?", (user_id,)
        )
        servers = [
            {
                "server_id": exported_server_id(guild_id),
                "player_number": player_id,
                "name": name,
                "statistics": await database.read(_statistics, guild_id, user_id, player_id),
                "games": await _games(database, player_id),
            }
            for player_id, guild_id, name in rows
        ]
        return {"servers": servers}

    async def erase(self, db: Connection, user_id: int, now: float) -> None:
        """Only their games in DMs go. In a server, their rows stay with a player who has no name."""
        own = (Place.guild_of_dm(user_id),)
        await db.run("DELETE FROM totals WHERE guild_id = ?", own)
        for table in _PLAYERS_ROWS:
            await db.run(f"DELETE FROM {table} WHERE {_PLAYERS_OF}", own)

    async def forget_server(self, db: Connection, guild_id: int) -> None:
        await db.run("DELETE FROM rebuilds WHERE guild_id = ?", (guild_id,))
        await db.run("DELETE FROM judged_months WHERE guild_id = ?", (guild_id,))

    async def purge_piece(self, db: Connection) -> bool:
        purged = """guild_id IN (SELECT guild_id FROM purges)
                    AND (SELECT guild_id FROM players WHERE id = player_id) = ?"""
        if await _delete_some(db, "totals", "guild_id, span, game, counts_as, player_id", purged):
            return True
        for table, last_column in _PLAYERS_ROWS.items():
            if await _delete_some(db, table, f"player_id, game, {last_column}", _PLAYERS_OF):
                return True
        return False


async def _delete_some(db: Connection, table: str, key: str, where: str) -> bool:
    # SQLite would look up a subquery's rows by the first column of their key alone.
    rows = await db.rows(f"SELECT {key} FROM {table} WHERE {where} LIMIT ?", (NO_SERVER, _ROWS_A_PIECE))
    matches = " AND ".join(f"{column} = ?" for column in key.split(", "))
    await db.run_many(f"DELETE FROM {table} WHERE {matches}", rows)
    return bool(rows)


async def _games(database: Database, player_id: int) -> orjson.Fragment:
    pages, last_id = [], 0
    while page := await database.read(_games_after, player_id, last_id):
        last_id, objects = page
        pages.append(objects)
    return orjson.Fragment("[\n" + ",\n".join(pages) + "\n]")


async def _games_after(db: Connection, player_id: int, game_id: int) -> tuple[int, str] | None:
    """Returns the id to go on from, and some of their games as JSON objects with commas between."""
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


KEEPER = LeagueKeeper()
