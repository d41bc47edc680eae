"""Erasing a person's dailies, without moving anyone's points or giving the person a second attempt."""

import hmac
import secrets

from bot.store.connection import Connection
from cogs.daily.model.attempt import Daily

# Time zones span 26 hours, so a date can still be begun in the west when the east is two dates ahead.
_DAYS_OPEN = 3


async def erase(db: Connection, user_id: int) -> None:
    own = (user_id,)
    for (guild_id,) in await db.rows("SELECT DISTINCT guild_id FROM daily_entries WHERE user_id = ?", own):
        await db.run(
            """INSERT INTO daily_former_entries
               SELECT guild_id, game, day, ?, entries.total, results
               FROM daily_entries AS entries JOIN daily_attempts USING (user_id, day, game)
               WHERE user_id = ? AND guild_id = ? AND entries.total IS NOT NULL""",
            (-1 - secrets.randbits(62), user_id, guild_id),
        )
    begun = await db.rows(
        """SELECT day, game, secret FROM daily_attempts JOIN dailies USING (day, game)
           WHERE user_id = ?1 AND day > (SELECT max(day) FROM daily_attempts WHERE user_id = ?1) - ?2""",
        (user_id, _DAYS_OPEN),
    )
    await db.run_many(
        "INSERT OR IGNORE INTO daily_used_attempts VALUES (?, ?, ?)",
        [(day, game, _mark(secret, user_id)) for day, game, secret in begun],
    )
    await db.run("DELETE FROM daily_attempts WHERE user_id = ?", own)
    await db.run("DELETE FROM daily_last_servers WHERE user_id = ?", own)


async def is_used(db: Connection, user_id: int, daily: Daily) -> bool:
    """Tells whether they began this daily and then deleted their data."""
    query = "SELECT 1 FROM daily_used_attempts WHERE day = ? AND game = ? AND mark = ?"
    return await db.row(query, (daily.day, daily.game.name, _mark(daily.secret, user_id))) is not None


async def used(db: Connection, user_id: int) -> list[tuple[int, str]]:
    """Returns the day and game of each deleted attempt that is still held against them."""
    rows = await db.rows(
        "SELECT day, game, secret, mark FROM daily_used_attempts JOIN dailies USING (day, game) ORDER BY 1, 2"
    )
    return [(day, game) for day, game, secret, mark in rows if mark == _mark(secret, user_id)]


async def forget_closed_days(db: Connection, today: int) -> None:
    await db.run("DELETE FROM daily_used_attempts WHERE day <= ?", (today - _DAYS_OPEN,))


def _mark(secret: bytes, user_id: int) -> bytes:
    return hmac.digest(secret, f"player/{user_id}".encode(), "sha256")
