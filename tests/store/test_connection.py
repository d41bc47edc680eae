from bot.store import schema


async def test_a_cursor_that_is_freed_during_a_later_write_does_not_break_it(tmp_path):
    insert = "INSERT INTO numbers VALUES (?)"
    async with schema.connect(tmp_path / "adut.db") as db:
        await db.execute("CREATE TABLE numbers (number)")
        lingering = [await db.executemany(insert, [(1,)])]
        # After these, aiosqlite itself holds that cursor no longer.
        for _ in range(2):
            await db.execute_fetchall("SELECT 1")

        class FreesTheCursor:
            def __conform__(self, protocol):
                lingering.clear()
                return 2

        await db.executemany(insert, [(FreesTheCursor(),), (3,)])
        assert await db.execute_fetchall("SELECT * FROM numbers") == [(1,), (2,), (3,)]
