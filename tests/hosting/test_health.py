import pytest

from bot.hosting.health import Health
from bot.store.connection import Connection
from bot.store.database import StoreUnavailable
from tests.support.store import another_program


@pytest.fixture
def figures(club):
    health = Health()
    health.bot = club.env.bot

    def read():
        samples = [sample for metric in health.collect() for sample in metric.samples]
        return {(sample.name, *sample.labels.values()): sample.value for sample in samples}

    return read


async def test_metrics_follow_the_tables_and_the_requests(club, figures):
    (host, _) = await club.lobby("raub", 2)
    before = figures()
    await host.tap("Start")
    after = figures()
    assert (before["adut_tables", "raub", "lobby"], before["adut_tables", "raub", "playing"]) == (1, 0)
    assert (after["adut_tables", "raub", "lobby"], after["adut_tables", "raub", "playing"]) == (0, 1)
    assert after["adut_requests_total", "exempt"] > before["adut_requests_total", "exempt"]
    assert after["adut_servers",] == after["adut_connected",] == 1


async def test_a_database_that_cannot_be_written_shows_until_it_can(club, figures):
    database = club.services.database
    with another_program(club.settings.database) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreUnavailable):
            await database.write(Connection.set_meta, "key", "value")
    assert figures()["adut_database_writable",] == 0
    await database.write(Connection.set_meta, "key", "value")
    assert figures()["adut_database_writable",] == 1
