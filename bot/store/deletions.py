"""A keyed hash of each person who deleted their data, so that a restore does not bring them back.

They are rows of `meta`, which every release's database has: a restore must not upgrade the copy.
"""

import hmac
import secrets
from collections.abc import Iterable
from typing import NamedTuple

import orjson

from bot.store import people
from bot.store.connection import Connection

_PREFIX = "deletion:"
_FORGOTTEN_UNTIL = "deletions_forgotten_until"


class Deletion(NamedTuple):
    key: str
    """Each deletion has its own key, so that two by one person can be neither linked nor confused."""
    digest: str
    at: float
    is_applied: bool

    def is_of(self, user_id: int) -> bool:
        return self.digest == _digest(self.key, user_id)


async def erase_and_record(db: Connection, user_id: int, now: float) -> None:
    await people.erase(db, user_id, now)
    key = secrets.token_hex(16)
    await _save(db, Deletion(key, _digest(key, user_id), now, is_applied=True))


async def load_all(db: Connection) -> list[Deletion]:
    rows = await db.rows("SELECT key, value FROM meta WHERE key GLOB ?", (f"{_PREFIX}*",))
    return [Deletion(key.removeprefix(_PREFIX), *orjson.loads(value)) for key, value in rows]


async def add_missed(db: Connection, deletions: Iterable[Deletion]) -> int:
    """Adds the deletions that this database lacks, to be applied later, and returns how many."""
    # A deletion that it knows is not applied again, since that person may have come back since.
    known = {one.key for one in await load_all(db)}
    forgotten_until = float(await db.meta(_FORGOTTEN_UNTIL) or 0)
    missed = [one for one in deletions if one.key not in known and one.at > forgotten_until]
    for one in missed:
        await _save(db, one._replace(is_applied=False))
    return len(missed)


async def apply_missed(db: Connection) -> None:
    missed = [one for one in await load_all(db) if not one.is_applied]
    everyone = await people.everyone(db) if missed else set()
    for one in sorted(missed, key=lambda one: one.at):
        for user_id in filter(one.is_of, everyone):
            await people.erase(db, user_id, one.at)
        await _save(db, one._replace(is_applied=True))


async def forget_before(db: Connection, time: float) -> None:
    old = [one for one in await load_all(db) if one.at < time]
    await db.run_many("DELETE FROM meta WHERE key = ?", [(_PREFIX + one.key,) for one in old])
    if old:
        await db.set_meta(_FORGOTTEN_UNTIL, str(max(one.at for one in old)))


async def _save(db: Connection, deletion: Deletion) -> None:
    await db.set_meta(_PREFIX + deletion.key, orjson.dumps(deletion[1:]).decode())


def _digest(key: str, user_id: int) -> str:
    return hmac.digest(key.encode(), str(user_id).encode(), "sha256").hex()
