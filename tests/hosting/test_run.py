"""`adut run` as a process of its own, against a Discord on loopback."""

import asyncio
import signal
import socket
import sys
from pathlib import Path

import aiohttp
import pytest

from bot.app import create_bot
from bot.hosting import probe
from bot.settings import Settings
from bot.store.schema import UnusableDatabase
from tests.loopback.calls import Reply, error
from tests.loopback.canned import Canned
from tests.loopback.launch import start_bot
from tests.loopback.server import Server
from tests.loopback.simulated import Simulated
from tests.support.store import another_program

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")

TOKEN = "made.up.token"
PATIENCE = 60


class Moody(Canned):
    """Gives the next logins the replies in `first`."""

    def __init__(self):
        super().__init__()
        self.first = []

    def answer(self, call):
        return self.first.pop(0) if self.first and call.path == "/users/@me" else super().answer(call)


class Run:
    def __init__(self, process, log):
        self.process = process
        self._log = log

    @property
    def log(self):
        text = self._log.read_text()
        assert TOKEN not in text
        return text

    async def says(self, words):
        await until(lambda: words in self.log or self.process.returncode is not None)
        assert words in self.log

    async def ends(self, asked_by=None):
        if asked_by:
            self.process.send_signal(asked_by)
        return await asyncio.wait_for(self.process.wait(), 10 if asked_by else PATIENCE)

    async def refusal(self):
        assert await self.ends() == 1
        (sentence,) = self.log.splitlines()
        return sentence


async def until(is_so):
    async with asyncio.timeout(PATIENCE):
        while not is_so():  # noqa: ASYNC110 - another process sets no event
            await asyncio.sleep(0.02)


@pytest.fixture
async def discord(request):
    async with Server(getattr(request, "param", Moody)()) as server:
        yield server


@pytest.fixture
async def start(discord, tmp_path):
    runs = []

    async def started(**settings):
        log = tmp_path / f"{len(runs)}.log"
        process = await start_bot(discord.port, tmp_path / "adut.db", log, DISCORD_TOKEN=TOKEN, **settings)
        runs.append(Run(process, log))
        return runs[-1]

    yield started
    for run in runs:
        if run.process.returncode is None:
            await run.ends(signal.SIGKILL)


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as opened:
        yield opened


async def test_it_waits_out_an_outage_reports_its_health_and_stops_when_asked(discord, start, listener):
    port = listener.getsockname()[1]
    listener.close()
    settings = Settings(health_port=port)
    discord.world.first = [error(503, 0, "<html>A long page</html>")]
    bot = await start(ADUT_HEALTH_PORT=str(port))
    await bot.says("Discord cannot be reached (HTTP 503); trying again in 2 s")
    assert await asyncio.to_thread(probe.ask, settings) == (False, "not connected to Discord")

    await bot.says("Adut is ready")
    assert await asyncio.to_thread(probe.ask, settings) == (True, "ok")
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as reply:
        assert "\nadut_connected 1.0\n" in await reply.text()

    assert await bot.ends(signal.SIGTERM) == 0
    assert "Invite the bot" in bot.log
    assert [line.split()[2] for line in bot.log.splitlines()].count("INFO") == bot.log.count("\n") - 1
    assert not probe.ask(settings)[0]


async def test_a_second_process_is_refused_but_one_after_a_kill_starts_at_once(discord, start, tmp_path):
    first = await start()
    await first.says("connected to Gateway")
    assert "Another Adut is already running" in await (await start()).refusal()
    await first.ends(signal.SIGKILL)
    again = await start()
    await again.says("connected to Gateway")
    assert "WARNING" not in again.log
    assert await again.ends(signal.SIGINT) == 0
    assert not (tmp_path / "adut.db-wal").exists()
    assert discord.gateway.logins == 2


async def test_a_bot_that_was_started_from_python_is_refused_too(start, tmp_path):
    await (await start()).says("connected to Gateway")
    async with create_bot(Settings(database=tmp_path / "adut.db")) as second:
        with pytest.raises(UnusableDatabase, match="Another Adut is already running"):
            await second.setup_hook()


@pytest.mark.parametrize("discord", [Simulated], indirect=True)
async def test_a_command_under_way_is_finished_before_it_stops(discord, start, tmp_path):
    world = discord.world
    guild = world.add_server("Club")
    channel, person = world.add_channel(guild, "cards"), world.add_person(guild, "North")
    world.listen(discord.gateway.dispatch)
    bot = await start()
    await bot.says("connected to Gateway")

    discord.latency = 0.5
    with another_program(tmp_path / "adut.db") as db:
        world.command(person, channel, "raub")
        await until(lambda: db.execute("SELECT 1 FROM tables").fetchone())
        assert await bot.ends(signal.SIGTERM) == 0
        (lobby,) = world.seen_by(None, channel)
        assert db.execute("SELECT message_id FROM posts").fetchall() == [(lobby.id,)]


async def test_a_rejected_token_gets_one_sentence_and_restarts_slow_down(discord, start):
    discord.world.first = [error(401, 0, "401: Unauthorized")]
    assert "Discord rejected the token; press Reset Token" in await (await start()).refusal()
    failures = Path("adut.db.failures")
    failures.write_text(failures.read_text().replace(", 1,", ", 9,"))  # noqa: ASYNC240
    waiting = await start()
    await waiting.says("The last run ended in an error, so this one waits")
    assert await waiting.ends(signal.SIGTERM) == 0
    assert discord.requests.total() == 1


async def test_a_crash_is_logged_without_the_token_and_counted(discord, start, tmp_path):
    discord.world.first = [Reply({"username": "Adut", "id": TOKEN})]
    bot = await start()
    assert await bot.ends() == 1
    assert "Adut has crashed" in bot.log
    assert "'[hidden]'" in bot.log
    assert (tmp_path / "adut.db.failures").exists()


async def test_it_stops_while_a_login_hangs(discord, start):
    discord.latency = 600
    bot = await start()
    await until(discord.requests.total)
    assert await bot.ends(signal.SIGINT) == 0
    assert "Traceback" not in bot.log
    assert "Unclosed" not in bot.log


async def test_it_exits_even_if_the_event_loop_is_stuck():
    stuck = (
        "import time; from bot.hosting import stopping; stopping.DEADLINE_SECONDS = 0.1\n"
        "with stopping.Stop().on_signals(): print(flush=True); time.sleep(30)"
    )
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", stuck, stdout=pipe, stderr=pipe)
    await process.stdout.readline()
    process.terminate()
    assert b"Stopping took too long" in (await process.communicate())[1]
    assert process.returncode == 1


async def test_the_database_and_the_port_are_checked_before_logging_in(discord, start, tmp_path, listener):
    (tmp_path / "notes.txt").write_text("These are notes, and no database. " * 9)
    bad_database = await start(ADUT_DATABASE="notes.txt")
    taken_port = await start(ADUT_HEALTH_PORT=str(listener.getsockname()[1]))
    assert "set ADUT_DATABASE" in await bad_database.refusal()
    assert "choose another ADUT_HEALTH_PORT" in await taken_port.refusal()
    assert not discord.requests


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        (".env", "DISCORD_TOKEN=", "copy the token from the Bot page"),
        (".env.txt", "DISCORD_TOKEN=", "rename .env.txt to .env"),
        (".env", "DISCORD_TOKN=x", "did you mean DISCORD_TOKEN?"),
        (".env", "ADUT_PACE_SECONDS=slow", "make it a number from 0 to 10"),
    ],
)
def test_without_a_token_or_with_a_bad_setting_one_sentence_says_what_to_do(adut, name, text, advice):
    Path(name).write_text(text)
    result = adut("run")
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert advice in result.stderr
    assert [path.name for path in Path().iterdir()] == [name]
