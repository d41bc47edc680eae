import asyncio

import pytest

from bot.store import database


async def insert(db, number):
    db.queue("INSERT INTO numbers VALUES (?)", (number,))
    return 6 // number


@pytest.mark.parametrize(
    ("numbers", "results", "commits"), [((3, 2), [6, 2, 3], 1), ((0, 2), [6, None, 3], 2)]
)
async def test_writes_that_come_during_the_gap_share_one_commit_and_fail_alone(
    tmp_path, monkeypatch, numbers, results, commits
):
    gap_begun, gap_over, statements = asyncio.Event(), asyncio.Event(), []

    real_sleep = asyncio.sleep

    async def sleep(_seconds):
        gap_begun.set()
        await gap_over.wait()

    async def prepare(db):
        await db.run("CREATE TABLE numbers (n)")
        await db.raw.set_trace_callback(statements.append)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    store = database.Database(tmp_path / "adut.db", {}, (), commit_gap=3600)
    await store.open()
    await store.write(prepare)
    statements.clear()

    writes = [asyncio.create_task(store.write(insert, 1))]
    await gap_begun.wait()
    writes += [asyncio.create_task(store.write(insert, number)) for number in numbers]
    await real_sleep(0)
    gap_over.set()
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    stored = await store.read(lambda db: db.rows("SELECT n FROM numbers"))
    await store.close()

    assert [None if isinstance(one, ZeroDivisionError) else one for one in outcomes] == results
    assert statements.count("COMMIT") == commits
    assert stored == [(number,) for number in (1, *numbers) if number]
