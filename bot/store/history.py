"""Lists of ended games. A person's goes by key, so that its oldest page is as quick as its newest."""

from bot.standings.history import Bookmark, Entry, Page, Voidable
from bot.standings.results import Placing
from bot.store.connection import Connection

GAMES_A_PAGE = 6
IS_VOID = "(counted AND counts_as IS NULL)"
_VOIDABLE_A_PAGE = 25
_COUNTING = "SELECT id, table_id, game, ended_at FROM games WHERE guild_id = ? AND counts_as IS NOT NULL"


async def page(db: Connection, guild_id: int, bookmark: Bookmark) -> Page | None:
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
           WHERE player_id = ? AND game_id <= ? ORDER BY game_id DESC LIMIT ?""",
        (player_id, bookmark.start, GAMES_A_PAGE + 1),
    )
    if not rows:
        return None
    later = await db.rows(
        "SELECT game_id FROM placings WHERE player_id = ? AND game_id > ? ORDER BY game_id LIMIT ?",
        (player_id, bookmark.start, GAMES_A_PAGE),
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


async def voidable(db: Connection, guild_id: int, page: int) -> tuple[list[Voidable], bool]:
    """A page of the games that count, the latest first, and whether there are older ones."""
    size = _VOIDABLE_A_PAGE
    rows = await db.rows(
        f"{_COUNTING} ORDER BY ended_at DESC LIMIT ? OFFSET ?", (guild_id, size + 1, page * size)
    )
    return [await _with_names(db, *row) for row in rows[:size]], len(rows) > size


async def counts_in(db: Connection, guild_id: int, table_id: int) -> bool:
    return await db.row(f"{_COUNTING} AND table_id = ?", (guild_id, table_id)) is not None


async def is_void(db: Connection, table_id: int) -> bool:
    return bool(await db.value(f"SELECT {IS_VOID} FROM games WHERE table_id = ?", (table_id,)))


async def _with_names(db: Connection, game_id: int, table_id: int, game: str, ended_at: float) -> Voidable:
    names = await db.rows(
        """SELECT iif(user_id IS NULL, NULL, name) FROM placings JOIN players ON players.id = player_id
           WHERE game_id = ? ORDER BY place, seat""",
        (game_id,),
    )
    return Voidable(table_id, db.games[game], ended_at, [name for (name,) in names])
