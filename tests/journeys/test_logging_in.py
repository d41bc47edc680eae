"""What a login must not wait for, and what it must catch up with."""

import asyncio

import pytest
from simcord.backend.errors import BackendError

from bot.clock import MINUTE
from bot.demo.backstage import close_bot
from bot.hosting.findings import Verdict
from bot.hosting.online.application import about_commands
from bot.tables.table import Pause
from tests.hosting.portal import Portal
from tests.loopback.launch import start_bot
from tests.loopback.limits import too_many
from tests.loopback.server import Server
from tests.support.backstage import Backstage
from tests.support.club import open_club
from tests.support.faults import one_to_move
from tests.support.phases import stored


async def test_a_long_limit_on_the_commands_and_the_emoji_keeps_no_game_offline(tmp_path):
    portal = Portal()
    portal.fault = lambda call: too_many(3600, is_global=False) if call.parts[0] == "applications" else None
    person = portal.add_person(portal.guild, "North")
    async with Server(portal) as server:
        portal.listen(server.gateway.dispatch)
        bot = await start_bot(server.port, tmp_path / "adut.db", tmp_path / "log")
        try:
            async with asyncio.timeout(60):
                await server.gateway.connected.wait()
                portal.command(person, portal.channel, "raub")
                while not portal.seen_by(None, portal.channel):  # noqa: ASYNC110 - the bot is another process
                    await asyncio.sleep(0.02)
        finally:
            bot.kill()
            await bot.wait()
    assert {call.parts[-1] for call in portal.calls if call.parts[0] == "applications"} == {
        "commands",
        "emojis",
    }


def held_commands(club):
    return club.env.backend.commands[None]


async def doctors_verdict(club):
    tree = club.services.tree
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    return about_commands(ours, await tree.fetch_commands()).verdict


async def test_a_restart_mends_the_commands_with_activities_ticked(club, backstage):
    launch = held_commands(club).pop(("help", 1)) | {"name": "launch", "type": 4}
    held_commands(club)["launch", 4] = launch

    def guard_the_entry_point(method, path, body, proceed):
        if method == "DELETE" and path.endswith(f"/commands/{launch['id']}"):
            del held_commands(club)["launch", 4]
            return None
        if method == "PUT" and path.endswith("/commands") and ("launch", 4) in held_commands(club):
            raise BackendError(400, 50240, "You cannot remove this app's Entry Point command")
        return proceed()

    backstage.intercept(guard_the_entry_point)
    assert await doctors_verdict(club) is Verdict.PROBLEM
    await club.restart()
    assert await doctors_verdict(club) is Verdict.OK


async def test_a_restart_mends_a_command_whose_options_another_program_changed(club):
    held_commands(club)["stats", 1]["options"] = []
    assert await doctors_verdict(club) is Verdict.PROBLEM
    await club.restart()
    assert await doctors_verdict(club) is Verdict.OK


async def test_a_sync_that_meets_an_outage_is_tried_again(club):
    held_commands(club).clear()
    club.env.inject_error("PUT", "/applications/*", status=503)
    await club.restart()
    assert await doctors_verdict(club) is Verdict.PROBLEM
    await club.wait(6 * MINUTE)
    assert await doctors_verdict(club) is Verdict.OK


async def test_a_new_server_whose_details_come_late_is_greeted(club, backstage):
    await close_bot(club.env)
    guild = club.env.create_guild("New")
    channel = guild.create_text_channel("general")
    send_details = backstage.hold_back_details(guild)
    await club.wait(MINUTE)
    await club.start_bot()
    assert club.public(channel) == []
    await send_details()
    assert len(club.public(channel)) == 1


async def test_a_game_resumes_when_its_servers_late_details_show_the_permission_is_back(club, backstage):
    await one_to_move(club)
    backstage.deny_bot(club.channel, send_messages=True)
    await club.wait(1)
    send_details = backstage.hold_back_details(club.guild)
    await club.restart(meanwhile=lambda: backstage.deny_bot(club.channel))
    assert stored(club).pause is Pause.PERMISSION
    await send_details()
    assert stored(club).pause is None


@pytest.mark.parametrize("shards", [1, 2])
async def test_a_shards_new_session_makes_up_for_what_it_missed_at_its_own_tables(
    tmp_path, seeded, shared_workers, monkeypatch, shards
):
    async with open_club(tmp_path / "adut.db", shards=shards) as club:
        backstage = Backstage(club.env, monkeypatch)
        for shard in range(shards):
            guild = club.env.create_guild(shard_id=shard)
            channel = guild.create_text_channel("cards")
            await club.person(guild=guild, channel=channel).slash("raub")
        await club.wait(MINUTE)
        start, shard = len(club.env.http_requests), club.services.get_shard(shards - 1)
        with club.as_the_bot():
            await shard.disconnect()
            backstage.delete_message(channel, club.table(channel).id)
            await shard.reconnect()
        await club.wait(10)
        assert club.table(channel).doing("join")
        swept = [call.path for call in club.env.http_requests[start:] if call.method == "GET"]
        assert swept == [f"/channels/{channel.id}/messages"]
