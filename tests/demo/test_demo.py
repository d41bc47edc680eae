import asyncio
import signal
import sys
import time
from types import SimpleNamespace

import aiohttp
import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.demo.backstage import PatientPreview
from bot.demo.server import DemoServer
from bot.demo.stage import preview_of, running, simulator, wait_for_emoji
from tests.demo.process import demo_process
from tests.support.screens import Screen, walk


@pytest.fixture
async def demo(tmp_path, shared_workers):
    env = simulator(tmp_path / "demo.db", 1.5, time.time())
    server = DemoServer(env)
    async with running(env):
        await wait_for_emoji(env)
        await server.offer_raub()

        def screens():
            return [Screen(message) for message in server.channel.history(viewer=server.guest)]

        yield SimpleNamespace(env=env, server=server, guest=server.guest, screens=screens)


@pytest.mark.skipif(sys.platform == "win32", reason="A process there cannot be sent Ctrl-C alone.")
async def test_the_demo_ignores_the_real_settings_and_leaves_nothing_after_ctrl_c(tmp_path):
    (tmp_path / ".env").write_text("ADUT_DATABASE=from-file.db\nADUT_PACE_SECONDS=nonsense\n")
    async with demo_process(tmp_path, ADUT_DATABASE="real.db", ADUT_PACE_SECONDS="nonsense") as demo:
        assert demo.url.startswith("http://127.0.0.1:")
        async with aiohttp.ClientSession() as session, session.get(demo.url) as page:
            assert page.status == 200
        demo.process.send_signal(signal.SIGINT)
        await demo.process.wait()
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def test_without_its_extra_the_demo_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    result = CliRunner().invoke(main, ["demo"])
    assert result.exit_code == 1
    assert 'pip install ".[demo]"' in result.output


async def test_the_samples_give_a_weekly_post_and_a_leaderboard(tmp_path, shared_workers):
    env = simulator(tmp_path / "demo.db", 1.5, time.time())
    server = DemoServer(env)
    await server.add_samples(tmp_path / "demo.db")
    async with running(env):
        await env.advance_time(600)
        assert ["Sample" in Screen(post).text for post in server.channel.history()].count(True) == 1
        await server.guest.slash(server.channel, "leaderboard")
        assert "Sample" in Screen(server.channel.history(viewer=server.guest)[-1]).text


async def test_the_waiting_lobby_gives_way_to_another_game(demo):
    await demo.server.make_room_for(demo.server.channel.id, "help")
    assert "Start" in demo.screens()[-1].labels
    await demo.server.make_room_for(demo.server.channel.id, "rikiki")
    await demo.guest.slash(demo.server.channel, "rikiki")
    assert demo.screens()[-1].first_line == "### Rikiki"


async def test_a_game_under_way_does_not_give_way(demo):
    await demo.guest.click(demo.screens()[-1].message, label="Start")
    await demo.server.make_room_for(demo.server.channel.id, "rikiki")
    await demo.guest.slash(demo.server.channel, "rikiki")
    assert "already has a table" in demo.screens()[-1].text


async def test_a_lobby_that_a_second_person_has_joined_keeps_everyone(demo):
    lobby = demo.screens()[-1]
    await demo.server.people[1].click(lobby.message, label="Join")
    await demo.server.make_room_for(demo.server.channel.id, "raub")
    seats = demo.env.bot.tables.in_channel(demo.server.channel.id).seats
    assert [seat.name for seat in seats if seat.is_person] == ["Guest", "Friend"]


async def test_a_lobby_that_was_asked_for_does_not_give_way(demo):
    for _ in range(2):
        await demo.server.make_room_for(demo.server.channel.id, "rikiki")
        await demo.guest.slash(demo.server.channel, "rikiki")
    assert demo.screens()[-1].is_private


async def test_the_waiting_lobby_stays_when_a_table_is_opened_elsewhere(demo):
    await demo.server.make_room_for(demo.guest.user.dm_channel.id, "rikiki")
    assert "Start" in demo.screens()[-1].labels


async def test_a_click_on_a_picture_just_replaced_reaches_its_own_button_or_none(demo):
    preview = preview_of(demo.env, demo.server.channel, [demo.guest])
    patient = PatientPreview(preview, asyncio.Lock(), demo.server.make_room_for)
    async with preview:
        seen, lobby = await preview.snapshot(), demo.screens()[-1]
        buttons = {one.get("label"): one for one in walk(seen["messages"][str(lobby.id)]["components"])}
        await demo.guest.click(lobby.message, label="Start")
        await preview.refresh()

        async def click(label):
            envelope = {"protocol_version": 3, "sequence": 1, "request_id": label, "generation": 1}
            target = {"kind": "click", "target_id": lobby.id, "control_key": buttons[label]["control_key"]}
            revisions = {
                "bot_generation": seen["botGeneration"],
                "published_revision": seen["publishedRevision"],
            }
            return await patient.receive("python", envelope | target | revisions)

        assert (await click("Leave"))["rejected"]
        assert not (await click("More"))["rejected"]
        assert "Just for you" in demo.screens()[-1].text
