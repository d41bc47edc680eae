"""What calls keep of people and servers."""

from datetime import UTC, datetime

from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.keeper import Keeper


class CallsKeeper(Keeper):
    async def export(self, database: Database, user_id: int) -> dict[str, object]:
        query = "SELECT guild_id, is_on, called_at FROM call_lists WHERE user_id = ?"
        own = [
            {
                "server_id": str(guild_id),
                "wants_calls": bool(is_on),
                "last_called": at and f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}",
            }
            for guild_id, is_on, at in await database.read(Connection.rows, query, (user_id,))
        ]
        return {"calls": own}

    async def people(self, db: Connection) -> set[int]:
        return {user_id for (user_id,) in await db.rows("SELECT user_id FROM call_lists")}

    async def erase(self, db: Connection, user_id: int, now: float) -> None:
        await db.run("DELETE FROM call_lists WHERE user_id = ?", (user_id,))

    async def forget_server(self, db: Connection, guild_id: int) -> None:
        for table in ("call_lists", "calls"):
            await db.run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


KEEPER = CallsKeeper()
