"""A database too large to rewrite at a deletion is rewritten the next night."""

import sqlite3

import pytest

from bot.clock import DAY, HOUR
from bot.store import database, maintenance
from bot.store.connection import Connection
from tests.cogs.me.test_my_data import delete


@pytest.fixture
def steps():
    return []


@pytest.fixture(params=[7, 0], ids=["with backups", "without backups"])
async def club(club, request, monkeypatch, steps):
    """It is noon, someone has just deleted their data, and every database counts as large."""
    run, back_up = Connection.run, maintenance.back_up

    async def noting_rewrites(db, sql, values=()):
        changed = await run(db, sql, values)
        steps.extend(["rewrite"] * (sql == "VACUUM"))
        return changed

    async def noting_copies(*paths):
        steps.append("copy")
        await back_up(*paths)

    club.settings = club.settings.model_copy(update={"backups_kept": request.param})
    await club.restart(downtime=DAY + (DAY / 2 - club.env.now().timestamp()) % DAY)
    monkeypatch.setattr(database, "_LARGEST_REWRITTEN_AT_ONCE", 0)
    monkeypatch.setattr(Connection, "run", noting_rewrites)
    monkeypatch.setattr(maintenance, "back_up", noting_copies)
    await delete(club.person("Leaver"))
    return club


async def test_it_is_rewritten_once_before_the_next_backup_even_after_a_restart(club, steps):
    copy = ["copy"] * bool(club.settings.backups_kept)
    await club.restart()
    await club.wait(15 * HOUR)
    assert steps == []
    await club.wait(HOUR)
    assert steps == ["rewrite", *copy]
    await club.wait(DAY)
    assert steps == ["rewrite", *copy, *copy]


async def test_a_night_that_the_bot_missed_is_made_up_for_at_the_start(club, steps):
    await club.restart(downtime=DAY)
    assert steps.count("rewrite") == 1


async def test_a_rewrite_that_fails_is_tried_again_the_next_night(club, steps, monkeypatch, caplog):
    run = Connection.run

    async def on_a_full_disk(db, sql, values=()):
        if sql == "VACUUM":
            raise sqlite3.OperationalError("database or disk is full")
        return await run(db, sql, values)

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "run", on_a_full_disk)
        await club.wait(DAY)
    assert "could not be rewritten" in caplog.text
    await club.wait(DAY)
    assert steps.count("rewrite") == 1
