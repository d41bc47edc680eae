"""A server's daily boards. Rows carry a Discord id where the league's carry a player's."""

from typing import Any

from bot.calendar import Week
from bot.engine.game import Game
from bot.store.connection import Connection
from bot.store.rankings import ROWS_A_PAGE, Ranking, Row, Venue
from cogs.daily.model.attempt import SEAT
from cogs.daily.model.boards import Best, DailyBoard, DailyRecord, Day, Field

_BEST = 3
_COUNTING = "daily_entries WHERE guild_id = :guild AND total IS NOT NULL"
_WANTED = "game = :game AND day BETWEEN :first AND :last"
# A former player has no name, and no attempt in which to look up the deals' results.
_ENTRIES = f"""SELECT user_id, name, day, total, :sign * total AS merit, counted_at, NULL AS former_results
               FROM {_COUNTING} AND {_WANTED}
               UNION ALL
               SELECT player, NULL, day, total, :sign * total, NULL, results
               FROM daily_former_entries WHERE guild_id = :guild AND {_WANTED}"""
_DAY = f"SELECT user_id, name, total AS score, merit, 1 AS days, counted_at FROM ({_ENTRIES})"
# A day gives 1, and 1 more for each person beaten, ½ for a tie: the mean of the first and the last rank among
# equals, from the bottom. Beside max(), SQLite takes the name from that same row, so it is the latest.
_WEEK = f"""SELECT user_id, name, sum(points) AS score, sum(points) AS merit, count(*) AS days,
                   max(counted_at) AS counted_at
            FROM (SELECT *, (rank() OVER upwards + count(*) OVER upwards) / 2.0 AS points FROM ({_ENTRIES})
                  WINDOW upwards AS (PARTITION BY day ORDER BY merit))
            GROUP BY user_id"""


async def board(
    db: Connection, guild_id: int, user_id: int, game: Game[Any, Any], today: Day, is_week: bool, page: int
) -> DailyBoard:
    when = today.week if is_week else today.number
    ranking = await _ranking(db, guild_id, game, when, ROWS_A_PAGE, user_id, page * ROWS_A_PAGE)
    if page and not ranking.rows:
        return await board(db, guild_id, user_id, game, today, is_week, 0)
    return DailyBoard(game, today, is_week, page, ranking)


async def best(db: Connection, guild_id: int, when: Week | int, user_id: int = 0) -> list[Best]:
    """Returns the top of the board of each game that was played in that week, or on that day."""
    found = [
        Best(game, await _ranking(db, guild_id, game, when, ROWS_A_PAGE, user_id))
        for game in db.games.values()
    ]
    return [one for one in found if one.ranking.size]


async def records(db: Connection, guild_id: int, user_id: int, first_day: int) -> list[DailyRecord]:
    """Counts only what is on this server's boards, since any of its members may ask."""
    found = []
    for game in db.games.values():
        ((days, past_par, best_total),) = await db.rows(
            """SELECT count(*), total(:sign * total > :sign * (SELECT sum(value) FROM json_each(par))),
                      :sign * max(:sign * total)
               FROM daily_entries JOIN dailies USING (day, game)
               WHERE guild_id = :guild AND game = :game AND day >= :first AND user_id = :user
                   AND total IS NOT NULL""",
            _of(guild_id, game, first_day) | {"user": user_id},
        )
        if days:
            found.append(DailyRecord(game, days, int(past_par), best_total))
    return found


async def week_to_post(db: Connection, guild_id: int, first: Week, last_due: Week) -> int | None:
    """From `first` on, returns the latest week with a result that is due, or else the earliest to come."""
    days = f"FROM {_COUNTING} AND day >= :first"
    day = await db.value(
        f"SELECT coalesce((SELECT max(day) {days} AND day <= :last), (SELECT min(day) {days}))",
        {"guild": guild_id, "first": first.monday.toordinal(), "last": last_due.sunday.toordinal()},
    )
    return Day(day, first.zone).week.number if day else None


async def venues_and_language(db: Connection, guild_id: int, week: Week) -> tuple[list[Venue], str] | None:
    """Returns where that week's dailies were played, the busiest first, and the commonest language."""

    async def commonest(columns: str) -> list[Any]:
        return await db.rows(
            f"""SELECT {columns} FROM {_COUNTING} AND day BETWEEN :first AND :last
                GROUP BY {columns} ORDER BY count(*) DESC, max(counted_at) DESC""",
            {"guild": guild_id, "first": week.monday.toordinal(), "last": week.sunday.toordinal()},
        )

    places = await commonest("parent_id, channel_id")
    if not places:
        return None
    venues = [Venue(parent, channel) if parent else Venue(channel, None) for parent, channel in places]
    return venues, (await commonest("language"))[0][0]


async def field(db: Connection, guild_id: int, user_id: int, game: Game[Any, Any], day: int) -> Field:
    averages = await db.rows(
        f"""SELECT avg(json_extract(value, '$[{SEAT}]'))
            FROM ({_ENTRIES}) AS entries LEFT JOIN daily_attempts AS attempts
                ON (attempts.user_id, attempts.day, attempts.game) = (entries.user_id, entries.day, :game)
            CROSS JOIN json_each(coalesce(results, former_results))
            WHERE entries.user_id != :user GROUP BY key ORDER BY key""",
        _of(guild_id, game, day) | {"user": user_id},
    )
    return Field(await _ranking(db, guild_id, game, day, _BEST, user_id), [mean for (mean,) in averages])


def _of(guild_id: int, game: Game[Any, Any], when: Week | int) -> dict[str, object]:
    first, last = (
        (when.monday.toordinal(), when.sunday.toordinal()) if isinstance(when, Week) else (when, when)
    )
    sign = -1 if game.lowest_wins else 1
    return {"guild": guild_id, "game": game.name, "first": first, "last": last, "sign": sign}


async def _ranking(
    db: Connection,
    guild_id: int,
    game: Game[Any, Any],
    when: Week | int,
    most: int,
    user_id: int = 0,
    skipped: int = 0,
) -> Ranking:
    """Equal scores share a place, and whoever got there first is listed first."""
    rows = await db.rows(
        f"""SELECT line > :skipped AND line <= :skipped + :most AS is_on_page, size,
                   place, user_id, name, score, days, 0 AS wins
            FROM (SELECT *, row_number() OVER (ORDER BY merit DESC, counted_at NULLS LAST, user_id) AS line,
                         count(*) OVER () AS size, rank() OVER (ORDER BY merit DESC) AS place
                  FROM ({_WEEK if isinstance(when, Week) else _DAY}))
            WHERE is_on_page OR user_id = :user ORDER BY line""",
        _of(guild_id, game, when) | {"user": user_id, "most": most, "skipped": skipped},
    )
    found = {Row(*row[2:]): row[0] for row in rows}
    return Ranking(
        [row for row, is_on_page in found.items() if is_on_page],
        [row for row in found if row.player_id == user_id],
        rows[0][1] if rows else 0,
    )
