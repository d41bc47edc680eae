"""Who wants to be called, and the calls of open lobbies."""

from collections.abc import Sequence

from bot.store.connection import Connection
from bot.tables.table import Place
from cogs.calls.model import REST_SECONDS, PlayerCall

# The rest between two calls holds across servers.
_LAST_CALLED = (
    "(SELECT coalesce(max(called_at), 0) FROM call_lists AS own WHERE own.user_id = listed.user_id)"
)


async def is_listed(db: Connection, guild_id: int, user_id: int) -> bool:
    query = "SELECT is_on FROM call_lists WHERE guild_id = ? AND user_id = ?"
    return bool(await db.value(query, (guild_id, user_id)))


async def set_listed(db: Connection, guild_id: int, user_id: int, is_on: bool) -> None:
    key = (guild_id, user_id)
    if is_on:
        await db.run("INSERT OR IGNORE INTO call_lists (guild_id, user_id, is_on) VALUES (?, ?, 1)", key)
    await db.run("UPDATE call_lists SET is_on = ? WHERE guild_id = ? AND user_id = ?", (is_on, *key))


async def rested(db: Connection, guild_id: int, now: float) -> list[int]:
    """Returns the people whose last call is long enough ago, those called least recently first."""
    rows = await db.rows(
        f"""SELECT user_id, {_LAST_CALLED} AS last FROM call_lists AS listed
            WHERE guild_id = ? AND is_on AND last <= ? ORDER BY last, random()""",
        (guild_id, now - REST_SECONDS),
    )
    return [user_id for user_id, _ in rows]


async def add(db: Connection, call: PlayerCall, user_ids: Sequence[int]) -> int:
    """Returns how many of them it got. Another server's lobby may have called some since they were picked."""
    got = 0
    for user_id in user_ids:
        got += await db.run(
            f"""UPDATE call_lists AS listed SET called_at = ?, table_id = ?
                WHERE guild_id = ? AND user_id = ? AND is_on AND {_LAST_CALLED} <= ?""",
            (call.made_at, call.table_id, call.place.guild_id, user_id, call.made_at - REST_SECONDS),
        )
    if got:
        row = (call.table_id, *call.place, call.language, call.made_at)
        await db.run("INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, 0, 0)", row)
    return got


async def table_ids(db: Connection) -> list[int]:
    return [table_id for (table_id,) in await db.rows("SELECT table_id FROM calls")]


async def load(db: Connection, table_id: int) -> PlayerCall | None:
    if row := await db.row("SELECT * FROM calls WHERE table_id = ?", (table_id,)):
        _, *place, language, made_at, is_tried, message_id = row
        return PlayerCall(table_id, Place(*place), language, made_at, bool(is_tried), message_id)
    return None


async def people_of(db: Connection, call: PlayerCall) -> list[int]:
    query = "SELECT user_id FROM call_lists WHERE guild_id = ? AND table_id = ? AND is_on"
    return [user_id for (user_id,) in await db.rows(query, (call.place.guild_id, call.table_id))]


async def note_attempt(db: Connection, call: PlayerCall, now: float, message_id: int = 0) -> bool:
    """Their rest runs from the last moment at which they may have been pinged."""
    await db.run(
        "UPDATE call_lists SET called_at = ? WHERE guild_id = ? AND table_id = ?",
        (now, call.place.guild_id, call.table_id),
    )
    noting = "UPDATE calls SET is_tried = 1, message_id = ? WHERE table_id = ?"
    return await db.run(noting, (message_id, call.table_id)) > 0


async def remove(db: Connection, table_id: int) -> None:
    await db.run("DELETE FROM calls WHERE table_id = ?", (table_id,))
