import asyncio
import threading

from bot.store import database


async def test_writes_that_come_during_the_gap_share_one_commit_and_fail_alone(tmp_path, monkeypatch):
    gap_begun, gap_over, statements = threading.Event(), threading.Event(), []

    def sleep(_seconds):
        gap_begun.set()
        gap_over.wait()

    def prepare(db):
        db.execute("CREATE TABLE numbers (n)")
        db.set_trace_callback(statements.append)

    def insert(db, number):
        db.execute("INSERT INTO numbers VALUES (?)", (number,))
        return 6 // number

    monkeypatch.setattr(database.time, "sleep", sleep)
    store = database.Database(tmp_path / "adut.db", commit_gap=3600)
    await store.open()
    await store.write(prepare)
    statements.clear()

    writes = [asyncio.create_task(store.write(insert, 1))]
    await asyncio.to_thread(gap_begun.wait)
    writes += [asyncio.create_task(store.write(insert, number)) for number in (0, 2)]
    await asyncio.sleep(0)
    gap_over.set()
    first, failed, last = await asyncio.gather(*writes, return_exceptions=True)

    assert (first, type(failed), last) == (6, ZeroDivisionError, 3)
    assert statements.count("COMMIT") == 1
    assert await store.read(lambda db: db.execute("SELECT n FROM numbers").fetchall()) == [(1,), (2,)]
    store.close()
