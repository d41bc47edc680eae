"""Which weekly posts are owed. It all follows from the games, so a restart forgets nothing."""

from typing import NamedTuple

from bot.calendar import Week, latest_due
from bot.preferences import ServerSettings
from bot.standings.months import Month
from bot.store.connection import Connection
from cogs.daily.store import boards as daily_boards
from cogs.league.store.leaderboards import ON_BOARDS

_COUNTING = (
    f"FROM games INDEXED BY games_that_count WHERE guild_id = ? AND counts_as IS NOT NULL AND {ON_BOARDS}"
)


class Progress(NamedTuple):
    settled_week: int = 0
    """Nothing is owed for it, or for any week before. The next three fields are about the week after it."""
    channel_id: int | None = None
    sent_at: float | None = None
    """Set while the post may be in that channel, unrecorded."""
    is_blocked: bool = False
    """That channel was gone or closed."""
    crowned_month: int = 0
    """No crown is owed for it, or for any month before."""

    @classmethod
    def settling(cls, week: Week, moment: float) -> "Progress":
        """Once that week's post went out, or was skipped, at that moment."""
        return cls(week.number, crowned_month=Month.at(moment, week.zone).number - 1)

    def of(self, week: Week) -> "Progress":
        """Turning to a week gives up any before it."""
        if week.number == self.settled_week + 1:
            return self
        return Progress(week.number - 1, crowned_month=self.crowned_month)


async def progress(db: Connection, guild_id: int) -> Progress:
    row = await db.row("SELECT * FROM weekly_posts WHERE guild_id = ?", (guild_id,))
    return Progress(*row[1:]) if row else Progress()


async def save(db: Connection, guild_id: int, made: Progress) -> None:
    await db.run("INSERT OR REPLACE INTO weekly_posts VALUES (?, ?, ?, ?, ?, ?)", (guild_id, *made))


async def unblock(db: Connection, guild_id: int) -> None:
    await db.run("UPDATE weekly_posts SET is_blocked = 0 WHERE guild_id = ?", (guild_id,))


async def next_week(db: Connection, guild_id: int, settings: ServerSettings, now: float) -> Week | None:
    """The latest week that is owed a post, or else the first that will be."""
    made, zone = await progress(db, guild_id), settings.zone
    first = Week(max(1, made.settled_week + 1 + made.is_blocked), zone)
    due = latest_due(now, zone, settings.weekly_hour)
    (ended_at,) = await db.row(
        f"""SELECT coalesce((SELECT max(ended_at) {_COUNTING} AND ended_at >= ? AND ended_at < ?),
                            (SELECT min(ended_at) {_COUNTING} AND ended_at >= ?))""",
        (guild_id, first.start, due.end, guild_id, first.start),
    )
    of_games = ended_at and Week.at(ended_at, zone).number
    found = [week for week in (of_games, await daily_boards.week_to_post(db, guild_id, first, due)) if week]
    owed = [week for week in found if week <= due.number]
    return Week(max(owed, default=min(found)), zone) if found else None


async def is_first_game(db: Connection, guild_id: int, table_id: int) -> bool:
    first = await db.row(f"SELECT table_id {_COUNTING} ORDER BY ended_at LIMIT 1", (guild_id,))
    return bool(first == (table_id,))
