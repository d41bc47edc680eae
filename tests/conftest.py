import asyncio
import gc
import hashlib
import itertools
import logging
from types import SimpleNamespace

import pytest

from bot import app
from bot.features import keepers
from bot.games.registry import GAMES
from bot.screens.pictures.charts import totals_chart
from bot.store import schema
from bot.tables import lobby
from bot.workers import Workers
from tests.support.backstage import Backstage, forbid_the_machines_clocks
from tests.support.club import open_club
from tests.support.nights import Evening


def pytest_collection_finish():
    gc.freeze()  # Or every full collection walks all the imported modules and collected tests again.


@pytest.fixture(autouse=True)
def errors(caplog):
    """Any ERROR in the log fails the test, unless the test takes it with `errors()`."""
    taken = []

    def take():
        logged = caplog.get_records("setup") + caplog.get_records("call")
        new = [record for record in logged if record.levelno >= logging.ERROR and record not in taken]
        taken.extend(new)
        return new

    yield take
    assert [logging.Formatter().format(record) for record in take()] == []


@pytest.fixture(autouse=True)
def one_kind_of_time(monkeypatch):
    forbid_the_machines_clocks(monkeypatch)


@pytest.fixture
def seeded(monkeypatch, request):
    """Each test has its own deals, and the same ones every time."""
    games = itertools.count()

    def token_bytes(size):
        return hashlib.sha256(f"{request.node.name}/{next(games)}".encode()).digest()[:size]

    monkeypatch.setattr(lobby, "secrets", SimpleNamespace(token_bytes=token_bytes))


@pytest.fixture(scope="session")
def warm_workers():
    """Starting a worker and loading matplotlib takes longer than most journeys, so they share these."""
    workers = Workers()
    asyncio.run(workers.background.run(totals_chart, "en", ["North", "East"], [(0, 0)], False))
    yield SimpleNamespace(live=workers.live, background=workers.background, close=lambda: None)
    workers.close()


@pytest.fixture
def shared_workers(warm_workers, monkeypatch):
    monkeypatch.setattr(app, "Workers", lambda: warm_workers)


@pytest.fixture
async def club(tmp_path, seeded, shared_workers):
    async with open_club(tmp_path / "adut.db") as opened:
        yield opened


@pytest.fixture
def backstage(club, monkeypatch):
    return Backstage(club.env, monkeypatch)


@pytest.fixture
def evening(club, backstage, monkeypatch):
    return Evening(club, backstage, monkeypatch)


@pytest.fixture
async def db(tmp_path):
    async with schema.writing(tmp_path / "adut.db", GAMES, keepers()) as connection:
        await connection.run("PRAGMA synchronous = OFF")
        yield connection
