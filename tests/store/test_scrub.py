import random

import pytest

from bot.games.registry import GAMES
from bot.store import people
from bot.store.database import Database
from tests.cogs.me.test_leaving_no_trace import forms_of, stored_bytes


@pytest.mark.parametrize("is_large", [False, True])
async def test_no_copy_of_an_id_stays_in_the_pages_of_a_database_with_many_people(
    tmp_path, monkeypatch, is_large
):
    """SQLite leaves some behind as it splits pages, though it overwrites what is deleted."""
    rng, path = random.Random(1), tmp_path / "adut.db"
    ids = [rng.randrange(2**57, 2**60) for _ in range(600)]

    async def fill(db):
        for user_id in ids:
            await db.run("INSERT INTO players VALUES (NULL, ?, ?, 'Name')", (rng.randrange(20), user_id))
            await db.run("INSERT INTO preferences VALUES (?, ?)", (user_id, "{}".ljust(70)))

    async def erase(db):
        for user_id in ids[::3]:
            await people.erase(db, user_id, now=0)

    def found(user_ids):
        stored = stored_bytes(path)
        return [one for one in user_ids if any(form in stored for form in forms_of(one).values())]

    database = Database(path, GAMES, ())
    await database.open()
    try:
        await database.write(fill)
        await database.write(erase)
        if is_large:
            monkeypatch.setattr("bot.store.database._LARGEST_REWRITTEN_AT_ONCE", 0)
        await database.scrub()
        if is_large:
            assert found(ids[::3])
            await database.rewrite_if_owed(by=0)
        assert found(ids[::3]) == []
        assert found(ids[1::3]) == ids[1::3]
    finally:
        await database.close()


async def test_a_restore_can_find_someone_who_is_in_only_one_table(db):
    await db.run("INSERT INTO players VALUES (NULL, 9, 1, 'Name')")
    await db.run("INSERT INTO preferences VALUES (2, '{}')")
    await db.run("INSERT INTO daily_last_servers VALUES (3, 9, 0)")
    assert await people.everyone(db) == {1, 2, 3}
