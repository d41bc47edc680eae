"""Lists of ended games. A person's goes by key, so that its oldest page is as quick as its newest."""

import orjson

from bot.store.connection import Connection
from bot.tables.results import Placing
from bot.tables.table import Place
from cogs.history.model import Bookmark, Entry, Page, Sight, Voidable

GAMES_A_PAGE = 6
IS_VOID = "(counted AND counts_as IS NULL)"
_VOIDABLE_A_PAGE = 25
_COUNTING = "SELECT id, table_id, game, ended_at FROM games WHERE guild_id = ? AND counts_as IS NOT NULL"
IS_IN_SIGHT = """(games.channel_id IN (SELECT value FROM json_each(?)) OR EXISTS (
    SELECT 1 FROM placings AS own JOIN players AS asker ON asker.id IN (own.player_id, own.guest_id)
    WHERE own.game_id = games.id AND +asker.user_id = ?))"""
"""A condition on `games`, whose values come from `sight_values`."""


def sight_values(sight: Sight) -> tuple[str, int]:
    return orjson.dumps(list(sight.channel_ids)).decode(), sight.user_id


async def places(db: Connection, guild_id: int, user_id: int | None) -> list[Place]:
    """Where the server's games were played, or only that person's."""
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


async def page(db: Connection, guild_id: int, bookmark: Bookmark, sight: Sight) -> Page | None:
    """None if there are no games on it."""
    player = await db.row(
        "SELECT id, name FROM players WHERE guild_id = ? AND user_id = ?", (guild_id, bookmark.user_id)
    )
    if player is None:
        return None
    player_id, name = player
    rows = await db.rows(
        f"""SELECT game_id, seat, table_id, game, ended_at, counted, {IS_VOID}, total, place, quit
           FROM placings JOIN games ON id = game_id
           WHERE player_id = ? AND game_id <= ? AND {IS_IN_SIGHT} ORDER BY game_id DESC LIMIT ?""",
        (player_id, bookmark.start, *sight_values(sight), GAMES_A_PAGE + 1),
    )
    if not rows:
        return None
    later = await db.rows(
        f"""SELECT game_id FROM placings JOIN games ON id = game_id
           WHERE player_id = ? AND game_id > ? AND {IS_IN_SIGHT} ORDER BY game_id LIMIT ?""",
        (player_id, bookmark.start, *sight_values(sight), GAMES_A_PAGE),
    )
    entries = []
    for key, seat, table_id, game, at, counted, void, total, place, left in rows[:GAMES_A_PAGE]:
        others = await db.rows(
            """SELECT player_id, iif(user_id IS NULL, NULL, name) FROM placings
               LEFT JOIN players ON id = player_id WHERE game_id = ? AND seat != ? ORDER BY seat""",
            (key, seat),
        )
        people, placing = [name for player, name in others if player], Placing(True, total, place, bool(left))
        computers = len(others) - len(people)
        entries.append(
            Entry(table_id, db.games[game], at, bool(counted), bool(void), placing, people, computers)
        )
    return Page(
        bookmark,
        name,
        entries,
        newer=bookmark._replace(start=later[-1][0]) if later else None,
        older=bookmark._replace(start=rows[-1][0]) if len(rows) > len(entries) else None,
    )


async def voidable(db: Connection, guild_id: int, page: int, sight: Sight) -> tuple[list[Voidable], bool]:
    """A page of the games that count, the latest first, and whether there are older ones."""
    size = _VOIDABLE_A_PAGE
    rows = await db.rows(
        f"{_COUNTING} AND {IS_IN_SIGHT} ORDER BY ended_at DESC LIMIT ? OFFSET ?",
        (guild_id, *sight_values(sight), size + 1, page * size),
    )
    return [await _with_names(db, *row) for row in rows[:size]], len(rows) > size


async def counts_in(db: Connection, guild_id: int, table_id: int, sight: Sight) -> bool:
    query = f"{_COUNTING} AND table_id = ? AND {IS_IN_SIGHT}"
    return await db.row(query, (guild_id, table_id, *sight_values(sight))) is not None


async def _with_names(db: Connection, game_id: int, table_id: int, game: str, ended_at: float) -> Voidable:
    names = await db.rows(
        """SELECT iif(user_id IS NULL, NULL, name) FROM placings JOIN players ON players.id = player_id
           WHERE game_id = ? ORDER BY place, seat""",
        (game_id,),
    )
    return Voidable(table_id, db.games[game], ended_at, [name for (name,) in names])
