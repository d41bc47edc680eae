"""Champions of the month. A month is judged once it is over, and again if one of its games is voided."""

from itertools import groupby

from bot.calendar import Month
from bot.store.connection import Connection
from cogs.league.model.boards import Crown
from cogs.league.store import totals

# A server that was quiet around the turn of a month can owe two. Anything older is no longer news.
_MONTHS_CROWNED_AT_ONCE = 2


async def unjudged(db: Connection, guild_id: int, this_month: Month) -> list[Month]:
    first = await db.value(
        "SELECT min(ended_at) FROM games WHERE guild_id = ? AND counts_as IS NOT NULL", (guild_id,)
    )
    if first is None:
        return []
    judged = await db.rows("SELECT month FROM judged_months WHERE guild_id = ?", (guild_id,))
    numbers = range(Month.at(first, this_month.zone).number, this_month.number)
    return [Month(number, this_month.zone) for number in numbers if (number,) not in judged]


async def judge(db: Connection, guild_id: int, month: Month) -> None:
    """A game's title goes to whoever has the most league points in it, and may be shared."""
    claim = "INSERT OR IGNORE INTO judged_months VALUES (?, ?, ?, ?)"
    if not await db.run(claim, (guild_id, month.number, month.start, month.end)):
        return
    sums, values = totals.query(guild_id, month, "game = :game AND counts_as = 'ranked'")
    await db.run_many(
        f"""WITH board AS MATERIALIZED ({sums})
            INSERT INTO titles SELECT :guild, :month, :game, player_id, points FROM board
            WHERE points > 0 AND points = (SELECT max(points) FROM board)""",
        [values | {"month": month.number, "game": game} for game in db.games],
    )


async def reopen(db: Connection, guild_id: int, moment: float) -> None:
    """Withdraws the titles of the month that holds this moment, until it is judged again."""
    await db.run(
        "DELETE FROM judged_months WHERE guild_id = ?1 AND starts_at <= ?2 AND ?2 < ends_at",
        (guild_id, moment),
    )


async def held_by(db: Connection, player_id: int, game: str) -> list[Month]:
    """Returns the months of a player's titles, the latest first."""
    query = "SELECT month FROM titles WHERE player_id = ? AND game = ? ORDER BY month DESC"
    return [Month(number) for (number,) in await db.rows(query, (player_id, game))]


async def crowns_after(db: Connection, guild_id: int, month_number: int) -> list[Crown]:
    """Returns the latest titles won after that month, the earlier month first."""
    rows = await db.rows(
        """SELECT month, game, points, iif(user_id IS NULL, NULL, name)
           FROM titles JOIN players ON id = player_id
           WHERE titles.guild_id = ?1 AND month IN (
               SELECT DISTINCT month FROM titles WHERE guild_id = ?1 AND month > ?2
               ORDER BY month DESC LIMIT ?3)
           ORDER BY month, game, player_id""",
        (guild_id, month_number, _MONTHS_CROWNED_AT_ONCE),
    )
    return [
        Crown(Month(month), db.games[game], points, [name for *_, name in holders])
        for (month, game, points), holders in groupby(rows, lambda row: row[:3])
    ]
