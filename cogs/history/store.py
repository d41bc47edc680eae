"""Lists of ended games. A person's goes by key, so that its oldest page is as quick as its newest."""

from bot.store.connection import Connection
from bot.store.games import IS_VOID
from bot.store.real_games import HAS_REAL_CARDS
from bot.store.sight import IS_IN_SIGHT, Sight, sight_values
from bot.tables.results import Placing
from cogs.history.model import Bookmark, Entry, GameList

GAMES_A_PAGE = 3


async def page(db: Connection, guild_id: int, bookmark: Bookmark, sight: Sight) -> GameList | None:
    """Returns None if the page has no games."""
    player = await db.row(
        "SELECT id, name FROM players WHERE guild_id = ? AND user_id = ?", (guild_id, bookmark.user_id)
    )
    if player is None:
        return None
    player_id, name = player
    rows = await db.rows(
        f"""SELECT game_id, seat, table_id, game, ended_at, counted, ranked, {IS_VOID}, total, place, quit,
                  {HAS_REAL_CARDS}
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
    for key, seat, table_id, game, at, counted, ranked, void, total, place, left, is_real in rows[
        :GAMES_A_PAGE
    ]:
        others = await db.rows(
            """SELECT player_id, iif(user_id IS NULL, typed_name, name) FROM placings
               LEFT JOIN players ON id = player_id WHERE game_id = ? AND seat != ? ORDER BY seat""",
            (key, seat),
        )
        people = [name for player, name in others if player or is_real]
        placing = Placing(True, total, place, bool(left))
        computers = len(others) - len(people)
        entries.append(
            Entry(
                table_id,
                db.games[game],
                at,
                bool(counted),
                bool(ranked),
                bool(void),
                placing,
                people,
                computers,
                bool(is_real),
            )
        )
    return GameList(
        bookmark,
        name,
        entries,
        newer=bookmark._replace(start=later[-1][0]) if later else None,
        older=bookmark._replace(start=rows[-1][0]) if len(rows) > len(entries) else None,
    )
