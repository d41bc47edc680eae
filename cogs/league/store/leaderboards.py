"""Rankings. They are sorted and cut in SQL, which leaves Python free for the games being played."""

from collections.abc import Sequence
from math import inf

import orjson

from bot.calendar import Span
from bot.store.connection import Connection
from bot.store.rankings import ROWS_A_PAGE, Ranking, Row
from bot.tables.results import CountsAs
from cogs.league.model.boards import Leaderboard
from cogs.league.model.ratings import PROVISIONAL_GAMES
from cogs.league.store import ratings, totals

ON_BOARDS = "counts_as != 'casual' AND counts_as != 'lone'"
"""The boards show the ranked games, and those against the computer."""
_ONE_BOARD = "game = :game AND counts_as = :counts_as"


async def leaderboard(
    db: Connection, guild_id: int, user_id: int, span: Span | None, game: str | None = None, page: int = 0
) -> Leaderboard:
    """Without `game`, returns the board of the game that was played last."""
    game = game or await _latest_game(db, guild_id, span)
    own = [player] if (player := await player_id(db, guild_id, user_id)) else []
    ranked = await ranking(db, guild_id, span, game, CountsAs.RANKED, own, ROWS_A_PAGE, page * ROWS_A_PAGE)
    if page and not ranked.rows:
        return await leaderboard(db, guild_id, user_id, span, game, max(0, ranked.size - 1) // ROWS_A_PAGE)
    earlier, later = await _neighbours(db, guild_id, game, span) if span else (None, None)
    short_games = await ranking(db, guild_id, span, game, CountsAs.CASUAL, [], 0) if not ranked.size else None
    return Leaderboard(
        db.games[game],
        span,
        page,
        ranked,
        await ranking(db, guild_id, span, game, CountsAs.SOLO, own, ROWS_A_PAGE),
        earlier,
        later,
        has_short_games=bool(short_games and short_games.size),
        is_rebuilding=await ratings.is_rebuilding(db, guild_id, game),
    )


async def player_id(db: Connection, guild_id: int, user_id: int) -> int | None:
    query = "SELECT id FROM players WHERE guild_id = ? AND user_id = ?"
    found: int | None = await db.value(query, (guild_id, user_id))
    return found


async def ranking(
    db: Connection,
    guild_id: int,
    span: Span | None,
    game: str,
    counts_as: CountsAs,
    others: Sequence[int],
    limit: int,
    offset: int = 0,
) -> Ranking:
    """Equal scores share a place, and whoever needed fewer games is listed first.

    Provisional ratings come after all the settled ones.
    """
    score = "wins" if counts_as is not CountsAs.RANKED else "points" if span else "rating"
    settled = f"games > {PROVISIONAL_GAMES}" if score == "rating" else "TRUE"
    order = "settled DESC, score DESC, games, player_id"
    sums, values = totals.query(guild_id, span, _ONE_BOARD)
    values |= {"game": game, "counts_as": counts_as}
    rows = await db.rows(
        f"""WITH board AS MATERIALIZED (
                     SELECT player_id, {settled} AS settled, {score} AS score, games, wins FROM ({sums})),
                 page AS (SELECT * FROM board ORDER BY {order} LIMIT :limit OFFSET :offset)
            SELECT is_on_page,
                   1 + (SELECT count(*) FROM board WHERE (settled, score) > (shown.settled, shown.score)),
                   player_id, iif(user_id IS NULL, NULL, name), score, games, wins,
                   (SELECT count(*) FROM board)
            FROM (SELECT 1 AS is_on_page, * FROM page UNION ALL
                  SELECT 0, * FROM board WHERE player_id IN (SELECT value FROM json_each(:others))) AS shown
            CROSS JOIN players ON players.id = player_id ORDER BY {order}""",
        values | {"limit": limit, "offset": offset, "others": orjson.dumps(others).decode()},
    )
    size = rows[0][-1] if rows else await db.value(f"SELECT count(*) FROM ({sums})", values)
    return Ranking(
        [Row(*row[1:-1]) for row in rows if row[0]], [Row(*row[1:-1]) for row in rows if not row[0]], size
    )


async def _latest_game(db: Connection, guild_id: int, span: Span | None) -> str:
    """Returns the game played last, preferring one with something on that span's board."""
    latest = """(SELECT game FROM games INDEXED BY games_that_count
                 WHERE guild_id = ?1 AND counts_as IS NOT NULL AND {} ORDER BY ended_at DESC LIMIT 1)"""
    on_board, any_game = (
        latest.format(f"{ON_BOARDS} AND ended_at >= ?2 AND ended_at < ?3"),
        latest.format("TRUE"),
    )
    bounds = (span.start, span.end) if span else (0, inf)
    game = await db.value(f"SELECT coalesce({on_board}, {any_game})", (guild_id, *bounds))
    return game or next(iter(db.games))


async def _neighbours(db: Connection, guild_id: int, game: str, span: Span) -> list[Span | None]:
    played = f"FROM games INDEXED BY games_on_boards WHERE guild_id = ?1 AND game = ?2 AND {ON_BOARDS}"
    moments = await db.row(
        f"""SELECT (SELECT max(ended_at) {played} AND ended_at < ?3),
                   (SELECT min(ended_at) {played} AND ended_at >= ?4)""",
        (guild_id, game, span.start, span.end),
    )
    return [moment and span.at(moment, span.zone) for moment in moments]
