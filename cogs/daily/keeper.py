"""What the daily keeps of people and servers."""

from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.keeper import Keeper
from cogs.daily.store import attempts, personal_data


class DailyKeeper(Keeper):
    async def last_played(self, db: Connection, user_id: int) -> tuple[float, int] | None:
        query = "SELECT asked_at, guild_id FROM daily_last_servers WHERE user_id = ?"
        row: tuple[float, int] | None = await db.row(query, (user_id,))
        return row

    async def export(self, database: Database, user_id: int) -> dict[str, object]:
        query = "SELECT CAST(guild_id AS TEXT) FROM daily_last_servers WHERE user_id = ?"
        return {
            "dailies": await database.read(attempts.export, user_id),
            "last_daily_server_id": await database.read(Connection.value, query, (user_id,)),
        }

    async def people(self, db: Connection) -> set[int]:
        query = "SELECT user_id FROM daily_attempts UNION SELECT user_id FROM daily_last_servers"
        return {user_id for (user_id,) in await db.rows(query)}

    async def erase(self, db: Connection, user_id: int, now: float) -> None:
        await personal_data.erase(db, user_id)

    async def forget_server(self, db: Connection, guild_id: int) -> None:
        for table in ("daily_entries", "daily_former_entries", "daily_last_servers", "daily_reminders"):
            await db.run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


KEEPER = DailyKeeper()
