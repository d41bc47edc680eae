"""`adut doctor --online`, against a Discord on loopback."""

import asyncio
import json
import signal
import sys
from pathlib import Path

import discord
import pytest
from click.testing import CliRunner

from bot.app import create_bot
from bot.cli import main
from bot.delivery import permissions
from bot.delivery.emoji import emoji_name
from bot.games.registry import GAMES
from bot.hosting.online import application, asking
from bot.screens.art import face_files
from bot.settings import Settings
from tests.hosting.portal import Portal, installing
from tests.loopback import launch
from tests.loopback.calls import Reply, error
from tests.loopback.server import Server

TOKEN = "made.up.token"
EMOJI = [emoji_name(key, png) for key, png in face_files().items()]
KINDS = 14 + len(GAMES)


@pytest.fixture
async def server():
    async with Server(Portal()) as started:
        yield started


@pytest.fixture
async def commands():
    bot = create_bot(Settings())
    await bot.add_features()
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


@pytest.fixture
def portal(server, commands):
    """As a first run of the bot leaves it."""
    server.world.sync(commands)
    for name in EMOJI:
        server.world.add_emoji(name)
    return server.world


@pytest.fixture
def doctor(server, monkeypatch):
    """Returns the lines that are not ok. No visit may log in, write a file or show the token."""
    # Set to what they are, so that they are put back.
    for owner, name in (discord.http.Route, "BASE"), (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY"):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    launch.point_at(server.port)
    # The test beside a running bot keeps Discord's limits, which take a second for each message.
    monkeypatch.setattr(server.limits, "admit", lambda call: Reply())

    def invoke(channel, token):
        arguments = ["doctor", "--online", *(["--channel", str(channel)] if channel else [])]
        result = CliRunner().invoke(main, arguments, env={"DISCORD_TOKEN": token}, catch_exceptions=False)
        assert (list(Path().iterdir()), server.gateway.logins) == ([], 0)
        assert TOKEN not in result.output
        assert result.exit_code == ("problem " in result.output)
        return [line for line in result.output.splitlines() if not line.startswith("ok ")]

    return lambda channel=None, token=TOKEN: asyncio.to_thread(invoke, channel, token)


async def test_a_sound_application_is_only_read(portal, doctor):
    assert await doctor() == []
    assert {call.method for call in portal.calls} == {"GET"}


async def test_each_kind_of_message_is_posted_silently_edited_and_deleted(portal, doctor):
    assert await doctor(portal.channel) == []
    posts, edits = portal.sent("POST"), portal.sent("PATCH")
    assert len(posts) == len(edits) == len(portal.sent("DELETE")) == KINDS
    assert portal.seen_by(None, portal.channel) == []
    for call in posts:
        assert discord.MessageFlags._from_value(call.body["flags"]).silent
        assert {*map(str, call.body["allowed_mentions"].get("users", ()))} <= {portal.identity()[0]["id"]}
    for calls in (posts, edits):
        assert [data[:4] for call in calls for _, data in call.files] == [b"\x89PNG"] * 4
    bodies = [json.dumps(call.body) for call in posts]
    for words in (
        "Add computer",
        "My hand",
        "Rematch",
        "is your turn",
        "The week's winners",
        "I'm in",
        "played the daily",
        "deals are ready",
    ):
        assert any(words in body for body in bodies), words
    hands = [body for body in bodies if "Your turn" in body]
    assert len(hands) == len(GAMES)
    assert all(any(name in hand for name in EMOJI) for hand in hands)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
async def test_beside_a_running_bot_it_finds_its_commands_and_leaves_its_table_alone(server, tmp_path):
    portal, database = server.world, tmp_path / "adut.db"
    portal.listen(server.gateway.dispatch)
    person = portal.add_person(portal.guild, "North")
    for name in EMOJI:
        portal.add_emoji(name)
    bot = await launch.start_bot(server.port, database, tmp_path / "log", DISCORD_TOKEN=TOKEN)
    try:
        async with asyncio.timeout(120):
            await server.gateway.connected.wait()
            portal.command(person, portal.channel, "raub")
            while not any("Join" in str(one.components) for one in portal.seen_by(None, portal.channel)):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            (tmp_path / "token").write_text(TOKEN)
            visit = await asyncio.create_subprocess_exec(
                sys.executable,
                "-c",
                f"from tests.loopback.launch import point_at; point_at({server.port})\n"
                "from bot.cli import main; main()",
                *("doctor", "--online", "--channel", str(portal.channel)),
                env=launch.environment(database, DISCORD_TOKEN="", DISCORD_TOKEN_FILE="token"),
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
            said = (await visit.communicate())[0].decode()
    finally:
        bot.send_signal(signal.SIGTERM)
        await bot.wait()
    assert {line.split()[0] for line in said.splitlines()} == {"ok"}, said
    assert "Open tables: 1." in said
    assert (visit.returncode, bot.returncode, server.gateway.logins) == (0, 0, 1)
    left = [str(one.components) for one in portal.seen_by(None, portal.channel)]
    assert (sum("North" in one for one in left), sum("Sample" in one for one in left)) == (1, 0)
    assert {line.split()[2] for line in (tmp_path / "log").read_text().splitlines()} == {"INFO"}


def contexts(**by_kind):
    return {"integration_types_config": {key[-1]: value for key, value in by_kind.items()}}


COMMANDS_ONLY = installing(["applications.commands"], discord.Permissions.none())


@pytest.mark.parametrize(
    ("settings", "verdict", "advice"),
    [
        ({"interactions_endpoint_url": "https://a.invalid"}, "problem", "empty Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "problem", "turn off Requires OAuth2 Code Grant"),
        (contexts(user1={}), "problem", "tick Guild Install"),
        (contexts(server0=installing(), user1={}), "warning", "untick User Install"),
        (contexts(server0=COMMANDS_ONLY), "problem", "add the scope bot and the permissions View Channel, "),
        (contexts(server0=COMMANDS_ONLY) | {"bot_public": False}, "warning", "add the scope bot"),
        (
            contexts(server0=installing(allowed=permissions.IN_CHANNEL)),
            "warning",
            "add Create Public Threads",
        ),
    ],
)
async def test_a_setting_in_the_portal_is_named_with_its_page(portal, doctor, settings, verdict, advice):
    portal.settings |= settings
    (line,) = await doctor()
    assert (line.split()[0], advice in line, "Portal's" in line) == (verdict, True, True), line


@pytest.mark.parametrize(
    "settings",
    [contexts(server0={}), contexts(server0=COMMANDS_ONLY) | {"custom_install_url": "https://a.invalid"}],
)
async def test_a_host_may_do_without_the_portals_link(portal, doctor, settings):
    portal.settings |= settings
    assert await doctor() == []


async def test_before_the_first_run_it_says_what_is_still_to_come(server, doctor):
    server.world.fault = lambda call: Reply(b"[]") if call.path == "/users/@me/guilds" else None
    servers, commands, emoji = await doctor(server.world.channel)
    assert "in no server; add it with https://discord.com/oauth2/authorize?client_id=" in servers
    assert commands.startswith("problem  Discord has no slash commands yet")
    assert emoji.startswith(f"warning  {len(EMOJI)} of the {len(EMOJI)} card emoji are missing")
    assert server.world.sent("POST")


async def test_commands_of_another_version_are_listed(portal, doctor, commands):
    others = {one["name"]: one for one in commands if one["name"] != "help"}
    others["stats"] = others["stats"] | {"options": []}
    portal.sync([*others.values(), {"name": "ping", "description": "Pong", "type": 1}])
    (line,) = await doctor()
    assert "(missing: /help; out of date: /stats; not Adut's: /ping); restart the bot" in line


async def test_emoji_that_have_no_room_are_a_problem(server, doctor, commands, monkeypatch):
    monkeypatch.setattr(application, "MOST_EMOJI", len(EMOJI))
    server.world.sync(commands)
    for name in ("theirs", *EMOJI[2:]):
        server.world.add_emoji(name)
    (line,) = await doctor()
    assert line.startswith("problem  2 of the")
    assert line.endswith("delete 1 others on the Portal's Emojis page.")


@pytest.mark.parametrize(
    ("denied", "advice"),
    [
        ("view_channel", "allow View Channel"),
        ("send_messages", "allow Send Messages"),
        ("attach_files", "allow Attach Files for"),
        ("read_message_history", "allow Read Message History for"),
    ],
)
async def test_a_missing_permission_is_named_and_nothing_is_posted(portal, doctor, denied, advice):
    portal.deny(denied)
    (line,) = await doctor(portal.channel)
    assert (line.split()[0], advice in line, portal.sent("POST")) == ("problem", True, [])


async def test_a_thread_goes_by_its_channels_permissions_for_threads(portal, doctor):
    thread = portal.add_thread()
    portal.deny("send_messages")
    assert await doctor(thread) == []
    portal.deny("send_messages_in_threads")
    assert "problem  Nobody can play in #table; allow Send Messages in Threads" in (await doctor(thread))[0]
    (line,) = await doctor(portal.channel)
    assert line.startswith("warning  Card nights and further tables in #cards need threads")


async def test_other_kinds_of_channel_are_told_apart(portal, doctor):
    assert "There is no channel 12;" in (await doctor(12))[0]
    assert "not a server's chat" in (await doctor(portal.add_other_channel(discord.ChannelType.category)))[0]
    voice = portal.add_other_channel(discord.ChannelType.voice)
    portal.deny("connect", channel=voice)
    (line,) = await doctor(voice)
    assert "allow Connect" in line


@pytest.mark.parametrize(
    ("method", "reply", "advice"),
    [
        (
            "POST",
            error(400, 50035, "Invalid Form Body"),
            "code 50035: Invalid Form Body); that is a fault in Adut",
        ),
        ("POST", error(400, 200000, "Blocked"), "exempt the bot's role in Server Settings > AutoMod"),
        ("POST", error(403, 400001, "Uploads are limited"), "Server Settings > Safety Setup"),
        ("PATCH", error(400, 50035, "Invalid emoji"), "refused to edit final standings"),
    ],
)
async def test_a_refused_message_is_named_and_the_rest_are_tried(portal, doctor, method, reply, advice):
    def is_a_tables_result(call):
        return "totals.png" in dict(call.files) and "Review" in json.dumps(call.body)

    portal.fault = lambda call: reply if call.method == method and is_a_tables_result(call) else None
    (line,) = await doctor(portal.channel)
    assert ("final standings with their chart" in line, advice in line) == (True, True), line
    assert len(portal.sent("POST")) == KINDS
    assert portal.seen_by(None, portal.channel) == []


async def test_a_sample_that_stays_is_linked_to(portal, doctor):
    portal.fault = lambda call: error(403, 50001, "No") if portal.sent("DELETE") == [call] else None
    (line,) = await doctor(portal.channel)
    (left,) = portal.seen_by(None, portal.channel)
    assert f"/{portal.channel}/{left.id} yourself" in line


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (error(401, 0, "401: Unauthorized"), "Discord rejected the token; press Reset Token"),
        (error(503, 0, "<html>A long page</html>"), "Discord cannot be reached (HTTP 503)"),
        (error(403, 0, "Blocked"), "Discord refused a request (HTTP 403"),
    ],
)
async def test_a_login_that_fails_is_one_line_and_one_request(portal, doctor, reply, advice):
    portal.fault = lambda call: reply
    (line,) = await doctor(portal.channel)
    assert (advice in line, len(portal.calls)) == (True, 1)


async def test_it_gives_up_on_a_discord_that_never_replies(server, doctor, monkeypatch):
    monkeypatch.setattr(asking, "PATIENCE_SECONDS", 0.1)
    server.latency = 600
    assert "Discord cannot be reached (no reply in 0.1 s)" in (await doctor())[0]


async def test_nothing_is_asked_without_a_token_or_without_the_flag(server, doctor, adut):
    assert "DISCORD_TOKEN is not set" in (await doctor(token=""))[0]
    result = adut("doctor", "--channel", 12, DISCORD_TOKEN=TOKEN)
    assert (result.exit_code, "needs --online" in result.output) == (2, True)
    assert not server.requests
