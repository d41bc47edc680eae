"""Which weekly posts are owed. It all follows from the games, so a restart forgets nothing."""

from typing import Any

from bot.calendar import Week
from bot.store.connection import Connection
from bot.store.rankings import ROWS_A_PAGE, Ranking, Venue
from bot.tables.results import CountsAs
from cogs.league.store import totals
from cogs.league.store.leaderboards import ON_BOARDS, player_id, ranking
from cogs.weekly.model import GameWeek, Keenest, Progress, WeekReport

_COUNTING = (
    f"FROM games INDEXED BY games_that_count WHERE guild_id = ? AND counts_as IS NOT NULL AND {ON_BOARDS}"
)


async def progress(db: Connection, guild_id: int) -> Progress:
    row = await db.row("SELECT * FROM weekly_posts WHERE guild_id = ?", (guild_id,))
    return Progress(*row[1:]) if row else Progress()


async def save(db: Connection, guild_id: int, made: Progress) -> None:
    await db.run("INSERT OR REPLACE INTO weekly_posts VALUES (?, ?, ?, ?, ?, ?)", (guild_id, *made))


async def unblock(db: Connection, guild_id: int) -> None:
    await db.run("UPDATE weekly_posts SET is_blocked = 0 WHERE guild_id = ?", (guild_id,))


async def week_to_post(db: Connection, guild_id: int, first: Week, last_due: Week) -> int | None:
    """From `first` on, returns the latest week with a game that is due, or else the earliest to come."""
    ended_at = await db.value(
        f"""SELECT coalesce((SELECT max(ended_at) {_COUNTING} AND ended_at >= ? AND ended_at < ?),
                            (SELECT min(ended_at) {_COUNTING} AND ended_at >= ?))""",
        (guild_id, first.start, last_due.end, guild_id, first.start),
    )
    return Week.at(ended_at, first.zone).number if ended_at else None


async def is_first_game(db: Connection, guild_id: int, table_id: int) -> bool:
    first = await db.row(f"SELECT table_id {_COUNTING} ORDER BY ended_at LIMIT 1", (guild_id,))
    return bool(first == (table_id,))


async def week_report(db: Connection, guild_id: int, week: Week) -> WeekReport | None:
    """Returns None for a week whose boards are all empty."""

    async def commonest(columns: str) -> list[Any]:
        return await db.rows(
            f"""SELECT {columns}, count(*) FROM games
                WHERE guild_id = ? AND ended_at >= ? AND ended_at < ? AND counts_as IS NOT NULL
                GROUP BY {columns} ORDER BY count(*) DESC, max(id) DESC""",
            (guild_id, week.start, week.end),
        )

    games = [await _game_week(db, guild_id, week, game) for game in db.games]
    games = [one for one in games if one.ranked.size or one.solo.size]
    if not games:
        return None
    channels = await commonest("coalesce(parent_id, channel_id)")
    threads = {parent: thread for parent, thread, _ in reversed(await commonest("parent_id, channel_id"))}
    return WeekReport(
        week,
        sum(played for _, played in channels),
        [Venue(channel_id, threads.get(channel_id)) for channel_id, _ in channels],
        (await commonest("language"))[0][0],
        games,
        await _keenest(db, guild_id, week),
    )


async def own_week(db: Connection, guild_id: int, week: Week, user_id: int) -> list[GameWeek]:
    """Returns rankings that hold only that person's rows, as their `others`."""
    if (player := await player_id(db, guild_id, user_id)) is None:
        return []

    async def own(game: str, counts_as: CountsAs) -> Ranking:
        return await ranking(db, guild_id, week, game, counts_as, [player], 0)

    return [
        GameWeek(game, await own(name, CountsAs.RANKED), await own(name, CountsAs.SOLO), {})
        for name, game in db.games.items()
    ]


async def _game_week(db: Connection, guild_id: int, week: Week, game: str) -> GameWeek:
    ranked = await ranking(db, guild_id, week, game, CountsAs.RANKED, [], ROWS_A_PAGE)
    shown = [row.player_id for row in ranked.rows]
    before = await ranking(db, guild_id, week.plus(-1), game, CountsAs.RANKED, shown, 0)
    places = {row.player_id: row.place for row in before.others}
    return GameWeek(
        db.games[game],
        ranked,
        await ranking(db, guild_id, week, game, CountsAs.SOLO, [], ROWS_A_PAGE),
        places,
    )


async def _keenest(db: Connection, guild_id: int, week: Week) -> Keenest | None:
    sums, values = totals.query(guild_id, week, "TRUE")
    first, *second = await db.rows(
        f"""SELECT iif(user_id IS NULL, NULL, name), games FROM ({sums})
            JOIN players ON players.id = player_id ORDER BY games DESC LIMIT 2""",
        values,
    )
    return None if second and second[0][1] == first[1] else Keenest(*first)
