import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from bot.clock import DAY
from bot.demo.backstage import close_bot
from tests.support.league import bytes_on_disk, manager, rows_in, scores_on, seed


async def announce(club, event, guild):
    """The simulator tells of a new server as of one back from an outage, and cannot add the bot again."""
    backend = club.env.backend
    payload = guild_create_payload(backend, backend.get_guild(guild.id))
    del payload["unavailable"]
    backend.emit(event, payload)
    await club.env.settle()


async def stop(club):
    await close_bot(club.env)


async def test_the_bot_says_hello_once_in_the_first_channel_where_it_may(club):
    guild = club.env.create_guild("New")
    shut = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channels = [guild.create_text_channel("rules", overwrites=shut), *map(guild.create_text_channel, "ab")]
    await announce(club, "GUILD_CREATE", guild)
    await announce(club, "GUILD_CREATE", guild)
    await club.restart()
    assert [len(club.public(channel)) for channel in channels] == [0, 1, 0]
    assert all(command in club.public(channels[1])[0].text for command in ("/raub", "/rikiki", "/setup"))


@pytest.mark.parametrize(("days_ago", "hellos"), [(0.5, 1), (3, 0)])
async def test_a_server_joined_while_the_bot_was_down_is_greeted_unless_that_is_long_ago(
    club, days_ago, hellos
):
    await stop(club)
    channel = club.env.create_guild("New").create_text_channel("general")
    await club.wait(days_ago * DAY)
    await club.start_bot()
    assert len(club.public(channel)) == hellos


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club, while_down):
    boss = manager(club, "Quillon")
    seed(club, "2025-12-23", boss, club.person())
    await boss.slash("setup", timezone="Sarajevo")
    await boss.slash("raub")
    if while_down:
        await stop(club)
    club.env.backend.remove_guild(club.guild.id)
    if while_down:
        await club.start_bot()
    await club.wait(10 * DAY)
    await club.restart()
    await club.wait(20 * DAY - 60)
    assert rows_in(club.settings.database)["games"] == 1
    await club.wait(60)
    assert rows_in(club.settings.database) == {}
    assert b"Quillon" not in bytes_on_disk(club.settings.database)
    assert club.services.servers.of(club.guild.id).time_zone == "UTC"


@pytest.mark.parametrize("is_locked", [False, True])
async def test_adding_the_bot_again_cancels_the_purge_even_while_the_database_is_locked(club, is_locked):
    north = club.person()
    seed(club, "2025-12-30", north, club.person())
    await announce(club, "GUILD_DELETE", club.guild)
    await club.wait(29 * DAY)
    with closing(sqlite3.connect(club.settings.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE" if is_locked else "BEGIN")
        await announce(club, "GUILD_CREATE", club.guild)
    await club.wait(60 * DAY)
    await north.slash("leaderboard", period="all_time")
    assert [*scores_on(north.last)] == ["North", "East"]
