"""Where and when servers are reminded of the daily."""

from typing import Any

from bot.store.connection import Connection
from cogs.daily.model.boards import Reminder


async def of(db: Connection, guild_id: int) -> Reminder:
    row = await db.row("SELECT * FROM daily_reminders WHERE guild_id = ?", (guild_id,))
    return Reminder(*row) if row else Reminder(guild_id)


async def switched_on(db: Connection) -> list[Reminder]:
    return [Reminder(*row) for row in await db.rows("SELECT * FROM daily_reminders WHERE channel_id")]


async def change(db: Connection, guild_id: int, changes: dict[str, Any]) -> None:
    """Changes the stored row, so that two changes at once both hold."""
    changed = (await of(db, guild_id))._replace(**changes)
    await db.run("INSERT OR REPLACE INTO daily_reminders VALUES (?, ?, ?, ?, ?, ?)", changed)


async def claim(db: Connection, reminder: Reminder, day: int) -> bool:
    """Returns True once a day, and only if the reminder has not been changed since it was read."""
    query = "UPDATE daily_reminders SET posted_day = ? WHERE guild_id = ? AND set_at = ? AND posted_day < ?"
    return await db.run(query, (day, reminder.guild_id, reminder.set_at, day)) > 0
