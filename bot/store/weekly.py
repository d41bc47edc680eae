"""Which weekly posts are owed. It all follows from the games, so a restart forgets nothing."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.preferences import ServerSettings
from bot.standings.weeks import Week, latest_due

_COUNTING = "FROM games WHERE guild_id = ? AND counts_as IS NOT NULL"


class Progress(NamedTuple):
    settled_week: int = 0
    """Nothing is owed for it, or for any week before. The other fields are about the week after it."""
    channel_id: int | None = None
    sent_at: float | None = None
    """Set while the post may be in that channel, unrecorded."""
    is_blocked: bool = False
    """That channel was gone or closed."""

    def of(self, week: Week) -> "Progress":
        """Turning to a week gives up any before it."""
        return self if week.number == self.settled_week + 1 else Progress(week.number - 1)


def progress(db: Connection, guild_id: int) -> Progress:
    row = db.execute("SELECT * FROM weekly_posts WHERE guild_id = ?", (guild_id,)).fetchone()
    return Progress(*row[1:]) if row else Progress()


def save(db: Connection, guild_id: int, made: Progress) -> None:
    db.execute("INSERT OR REPLACE INTO weekly_posts VALUES (?, ?, ?, ?, ?)", (guild_id, *made))


def unblock(db: Connection, guild_id: int) -> None:
    db.execute("UPDATE weekly_posts SET is_blocked = 0 WHERE guild_id = ?", (guild_id,))


def next_week(db: Connection, guild_id: int, settings: ServerSettings, now: float) -> Week | None:
    """The latest week that is owed a post, or else the first that will be."""
    made, zone = progress(db, guild_id), settings.zone
    unsettled = Week(max(1, made.settled_week + 1 + made.is_blocked), zone).start
    (ended_at,) = db.execute(
        f"""SELECT coalesce((SELECT max(ended_at) {_COUNTING} AND ended_at >= ? AND ended_at < ?),
                            (SELECT min(ended_at) {_COUNTING} AND ended_at >= ?))""",
        (guild_id, unsettled, latest_due(now, zone, settings.weekly_hour).end, guild_id, unsettled),
    ).fetchone()
    return None if ended_at is None else Week.at(ended_at, zone)


def is_first_game(db: Connection, guild_id: int, table_id: int) -> bool:
    first = db.execute(f"SELECT table_id {_COUNTING} ORDER BY ended_at LIMIT 1", (guild_id,)).fetchone()
    return bool(first == (table_id,))
