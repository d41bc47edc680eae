"""What score pads keep of people and servers. A typed name is the data of whoever typed it."""

from datetime import UTC, datetime

from bot.store import real_games
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.keeper import Keeper
from bot.store.people import exported_server_id
from cogs.scorepad import store
from cogs.scorepad.model.pad import Pad


class PadKeeper(Keeper):
    async def export(self, database: Database, user_id: int) -> dict[str, object]:
        ids = await database.read(store.ids_of_person, user_id)
        pads = [await database.read(store.load, pad_id) for pad_id in ids]
        return {"score_pads": [_exported(pad, user_id) for pad in pads if pad]}

    async def people(self, db: Connection) -> set[int]:
        rows = await db.rows("SELECT scorer_id FROM pads UNION SELECT user_id FROM pad_seats")
        return {user_id for (user_id,) in rows if user_id}

    async def erase(self, db: Connection, user_id: int, now: float) -> None:
        """The others can finish the pad. They confirm it anew, since it now counts for fewer people."""
        theirs, own = await store.ids_of_person(db, user_id), (user_id,)
        for (pad_id,) in await db.rows("SELECT id FROM pads WHERE scorer_id = ?", own):
            await db.run("UPDATE pad_seats SET name = '' WHERE pad_id = ? AND user_id IS NULL", (pad_id,))
            await real_games.erase_typed_names(db, pad_id)
        await db.run("UPDATE pads SET scorer_id = NULL WHERE scorer_id = ?", own)
        await db.run(
            """UPDATE pad_seats SET has_confirmed = 0 WHERE pad_id IN (
                   SELECT id FROM pad_seats JOIN pads ON id = pad_id
                   WHERE user_id = ? AND expires_at IS NOT NULL)""",
            own,
        )
        await db.run("UPDATE pad_seats SET user_id = NULL, name = '' WHERE user_id = ?", own)
        await db.run_many(
            """DELETE FROM pads WHERE id = ? AND scorer_id IS NULL
               AND NOT EXISTS (SELECT 1 FROM pad_seats WHERE pad_id = id AND user_id IS NOT NULL)""",
            [(pad_id,) for pad_id in theirs],
        )

    async def forget_server(self, db: Connection, guild_id: int) -> None:
        await db.run("DELETE FROM pads WHERE guild_id = ?", (guild_id,))


def _exported(pad: Pad, user_id: int) -> dict[str, object]:
    seat, is_scorer = pad.members.get(user_id), pad.scorer_id == user_id
    return {
        "server_id": exported_server_id(pad.place.guild_id),
        "channel_id": str(pad.place.channel_id),
        "game": pad.setup.game.name,
        "opened": f"{datetime.fromtimestamp(pad.opened_at, UTC):%Y-%m-%dT%H:%M:%SZ}",
        "opened_by_you": is_scorer,
        "names_you_typed": [one.name for one in pad.seats if is_scorer and one.name and not one.user_id],
        "seat": seat,
        "mentioned_as": None if seat is None else pad.seats[seat].name,
        "confirmed": seat in pad.confirmed,
        "answers": pad.answers,
    }


KEEPER = PadKeeper()
