"""What card nights keep of people and servers."""

from datetime import UTC, datetime

from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.keeper import Keeper
from cogs.nights.model import people
from cogs.nights.model.standings import totals
from cogs.nights.store import nights as store
from cogs.nights.store import results


class NightsKeeper(Keeper):
    async def export(self, database: Database, user_id: int) -> dict[str, object]:
        nights, _ = await database.read(store.load_all, containing=str(user_id))
        own = [
            {
                "server_id": str(night.place.guild_id),
                "channel_id": str(night.place.channel_id),
                "game": night.setup.game.name,
                "starts": _iso(night.starts_at),
                "organiser": night.organiser_id == user_id,
                "played_last_time": user_id in night.regulars,
                "signed_up_as": entrant.name if (entrant := night.entrant(user_id)) else None,
                "points": totals(night).get(user_id),
            }
            for night in nights
            if night.organiser_id == user_id or night.entrant(user_id) or user_id in night.regulars
        ]
        placings = [
            {
                "server_id": str(one.guild_id),
                "game": one.game.name,
                "ended": _iso(one.ended_at),
                "place": one.place,
                "points": one.points,
            }
            for one in await database.read(results.of_person, user_id)
        ]
        return {"card_nights": own, "card_night_results": placings}

    async def people(self, db: Connection) -> set[int]:
        nights, _ = await store.load_all(db)
        return {user_id for night in nights for user_id in night.user_ids}

    async def erase(self, db: Connection, user_id: int, now: float) -> None:
        nights, _ = await store.load_all(db, containing=str(user_id))
        for night in nights:
            await store.save(db, people.forget(night, now, user_id), None)

    async def forget_server(self, db: Connection, guild_id: int) -> None:
        await db.run("DELETE FROM nights WHERE guild_id = ?", (guild_id,))
        await db.run("DELETE FROM night_results WHERE guild_id = ?", (guild_id,))


def _iso(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%dT%H:%M:%SZ}"


KEEPER = NightsKeeper()
