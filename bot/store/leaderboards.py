"""Rankings. They are sorted and cut in SQL, which leaves Python free for the games being played."""

from collections.abc import Sequence
from sqlite3 import Connection

import orjson

from bot.games.registry import GAMES
from bot.standings.boards import (
    ROWS_A_PAGE,
    GameWeek,
    Keenest,
    Leaderboard,
    Period,
    Ranking,
    Row,
    WeekReport,
)
from bot.standings.results import CountsAs
from bot.standings.weeks import Week
from bot.store import forms

_SOLO_ROWS = 3
_ONE_BOARD = "game = :game AND counts_as = :counts_as"


def leaderboard(
    db: Connection,
    guild_id: int,
    user_id: int,
    this_week: Week,
    game: str | None = None,
    period: Period | None = None,
    page: int = 0,
) -> Leaderboard:
    """By default the game that was played last, this week, or last week while this one is empty."""
    name = game or _latest_game(db, guild_id)
    own = [player] if (player := player_id(db, guild_id, user_id)) else []

    def board(period: Period, page: int) -> Leaderboard:
        week = {Period.THIS_WEEK: this_week, Period.LAST_WEEK: this_week.plus(-1)}.get(period)
        ranked = ranking(db, guild_id, week, name, CountsAs.RANKED, own, ROWS_A_PAGE, page * ROWS_A_PAGE)
        if page and not ranked.rows:
            return board(period, max(0, ranked.size - 1) // ROWS_A_PAGE)
        solo = ranking(db, guild_id, week, name, CountsAs.SOLO, own, _SOLO_ROWS)
        return Leaderboard(name, period, week, page, ranked, solo, forms.is_rebuilding(db, guild_id, name))

    asked = board(period or Period.THIS_WEEK, page)
    if period is None and asked.is_empty and not (last := board(Period.LAST_WEEK, page)).is_empty:
        return last
    return asked


def week_report(db: Connection, guild_id: int, week: Week) -> WeekReport | None:
    """None for a week in which no game counted."""

    def commonest(column: str, among: str = "1") -> list[tuple[int, int]]:
        return db.execute(
            f"""SELECT {column}, count(*) FROM games
                WHERE guild_id = ? AND ended_at >= ? AND ended_at < ? AND counts_as IS NOT NULL AND {among}
                GROUP BY 1 ORDER BY 2 DESC, max(id) DESC""",
            (guild_id, week.start, week.end),
        ).fetchall()

    channels = commonest("coalesce(parent_id, channel_id)")
    if not channels:
        return None
    games = [_game_week(db, guild_id, week, game) for game in GAMES]
    return WeekReport(
        week,
        sum(played for _, played in channels),
        channels[0][0],
        next((thread for thread, _ in commonest("channel_id", f"parent_id = {channels[0][0]:d}")), None),
        str(commonest("language")[0][0]),
        [one for one in games if one.ranked.size or one.solo.size],
        _keenest(db, guild_id, week),
    )


def player_id(db: Connection, guild_id: int, user_id: int) -> int | None:
    query = "SELECT id FROM players WHERE guild_id = ? AND user_id = ?"
    row = db.execute(query, (guild_id, user_id)).fetchone()
    return row[0] if row else None


def ranking(
    db: Connection,
    guild_id: int,
    week: Week | None,
    game: str,
    counts_as: CountsAs,
    others: Sequence[int],
    limit: int,
    offset: int = 0,
) -> Ranking:
    """Equal scores share a place, and whoever needed fewer games is listed first."""
    score = "wins" if counts_as is CountsAs.SOLO else "points" if week else "rating"
    sums, values = _sums(guild_id, week, _ONE_BOARD)
    values |= {"game": game, "counts_as": counts_as}
    rows = db.execute(
        f"""WITH board AS MATERIALIZED (SELECT player_id, {score} AS score, games, wins FROM ({sums})),
                 page AS (SELECT * FROM board ORDER BY score DESC, games, player_id
                          LIMIT :limit OFFSET :offset)
            SELECT is_on_page, 1 + (SELECT count(*) FROM board WHERE board.score > shown.score), player_id,
                   iif(user_id IS NULL, NULL, name), score, games, wins, (SELECT count(*) FROM board)
            FROM (SELECT 1 AS is_on_page, * FROM page UNION ALL
                  SELECT 0, * FROM board WHERE player_id IN (SELECT value FROM json_each(:others))) AS shown
            CROSS JOIN players ON players.id = player_id ORDER BY score DESC, games, player_id""",
        values | {"limit": limit, "offset": offset, "others": orjson.dumps(others).decode()},
    ).fetchall()
    size = rows[0][-1] if rows else db.execute(f"SELECT count(*) FROM ({sums})", values).fetchone()[0]
    return Ranking(
        [Row(*row[1:-1]) for row in rows if row[0]], [Row(*row[1:-1]) for row in rows if not row[0]], size
    )


def _sums(guild_id: int, week: Week | None, where: str) -> tuple[str, dict[str, object]]:
    """A query for each player's sums, and its values.

    A server's week is UTC's stored one, give or take the games in the hours by which each end differs.
    """
    stored = f"""SELECT player_id, games, wins, points, rating FROM totals
                 WHERE guild_id = :guild AND week = :week AND games > 0 AND {where}"""
    if week is None:
        return stored, {"guild": guild_id, "week": forms.ALL_TIME}
    utc = Week(week.number)
    parts, values = [stored], dict[str, object](guild=guild_id, week=week.number)
    for edge, (gained_from, gained_to) in enumerate([(week.start, utc.start), (utc.end, week.end)]):
        sign = 1 if gained_from < gained_to else -1
        values[f"from{edge}"], values[f"to{edge}"] = sorted([gained_from, gained_to])
        parts.append(
            f"""SELECT player_id, {sign}, {sign} * (place = 1 AND NOT quit), {sign} * points, NULL
                FROM games INDEXED BY games_that_count CROSS JOIN placings ON game_id = id
                WHERE guild_id = :guild AND ended_at >= :from{edge} AND ended_at < :to{edge}
                      AND counts_as IS NOT NULL AND player_id IS NOT NULL AND {where}"""
        )
    summed = f"""SELECT player_id, sum(games) AS games, sum(wins) AS wins, sum(points) AS points
                 FROM ({" UNION ALL ".join(parts)}) GROUP BY player_id HAVING sum(games) > 0"""
    return summed, values


def _latest_game(db: Connection, guild_id: int) -> str:
    row = db.execute(
        "SELECT game FROM games WHERE guild_id = ? AND counts_as IS NOT NULL ORDER BY ended_at DESC LIMIT 1",
        (guild_id,),
    ).fetchone()
    return row[0] if row else next(iter(GAMES))


def _game_week(db: Connection, guild_id: int, week: Week, game: str) -> GameWeek:
    ranked = ranking(db, guild_id, week, game, CountsAs.RANKED, [], ROWS_A_PAGE)
    shown = [row.player_id for row in ranked.rows]
    before = ranking(db, guild_id, week.plus(-1), game, CountsAs.RANKED, shown, 0)
    places = {row.player_id: row.place for row in before.others} if before.size else None
    return GameWeek(game, ranked, ranking(db, guild_id, week, game, CountsAs.SOLO, [], _SOLO_ROWS), places)


def _keenest(db: Connection, guild_id: int, week: Week) -> Keenest | None:
    sums, values = _sums(guild_id, week, "TRUE")
    first, *second = db.execute(
        f"""SELECT iif(user_id IS NULL, NULL, name), games FROM ({sums})
            JOIN players ON players.id = player_id ORDER BY games DESC LIMIT 2""",
        values,
    ).fetchall()
    return None if second and second[0][1] == first[1] else Keenest(*first)
