"""/games: a person's tables, and what they can join."""

import discord

from tests.cogs.daily.test_boards import in_second_server
from tests.cogs.history.test_hidden_channels import closed_channel
from tests.support.phases import stored


async def test_games_lists_my_tables_with_those_that_wait_for_me_first(club):
    north = club.person()
    await north.slash("games")
    assert "not seated at any table" in north.last.text
    await club.lobby("raub", [north])
    other = club.guild.create_text_channel("more-cards")
    await club.game("rikiki", [north.at(other)], computers=2)
    await north.slash("games")
    _, first, second = north.last.text.splitlines()[:3]
    assert all(part in first for part in ("Rikiki", f"<#{other.id}>", "waits for you"))
    assert all(part in second for part in ("Raub", "waits for players"))


async def test_a_lobby_in_another_channel_is_one_tap_away(club):
    (north,) = await club.lobby("rikiki", 1, computers=1)
    east = club.person().at(club.guild.create_text_channel("chat"))
    await east.slash("games")
    assert all(part in east.last.text for part in (f"<#{club.channel.id}>", "Host: North", "6 seats free"))
    await east.tap("Join", east.last)
    assert "You are seated" in east.last.text
    assert "East" in club.table().text
    await north.slash("games")
    assert "Join" not in north.last.labels


async def test_a_planned_night_is_one_tap_away(club, evening):
    await evening.plan()
    east = club.person().at(club.guild.create_text_channel("chat"))
    await east.slash("games")
    assert "Rikiki night" in east.last.text
    await east.tap("I'm in", east.last)
    assert club.nights()[0].entrant(east.id)
    await east.slash("games")
    assert "You are signed up" in east.last.text
    assert "I'm in" not in east.last.labels


async def test_a_night_that_has_begun_is_listed_until_its_last_round(club, evening):
    await evening.plan(2, rounds=2)
    await club.wait(3600)
    chat = club.guild.create_text_channel("chat")
    late, later = club.person().at(chat), club.person().at(chat)
    await late.slash("games")
    assert "starting now" in late.last.text
    await evening.all_tap("I'm here")
    await late.slash("games")
    assert "Round 1 of 2" in late.last.text
    await late.tap("I'm here", late.last)
    assert late.id in evening.seats()
    await evening.finish()
    await club.wait(60)
    await later.slash("games")
    assert "Rikiki night" not in later.last.text


async def test_nothing_is_listed_that_is_hidden_full_running_or_in_another_server(club):
    insider, outsider = club.person(), club.person()
    hidden = insider.at(closed_channel(club, insider))
    await hidden.slash("rikiki")
    await hidden.slash("night", game="raub", when="in 1 hour")
    await club.lobby("raub", 4)
    await club.game("raub", [insider.at(club.guild.create_text_channel("running"))], computers=2)
    await in_second_server(outsider)[1].slash("rikiki")
    await outsider.slash("games")
    assert "Open in this server" not in outsider.last.text
    await insider.slash("games")
    assert "Raub night" in insider.last.text


async def test_an_old_list_seats_nobody_in_a_channel_now_hidden_and_asks_no_host_from_afar(club):
    (north,) = await club.lobby("rikiki", 1, computers=2)
    chat = club.guild.create_text_channel("chat")
    late, barred = club.person().at(chat), club.person().at(chat)
    for person in (late, barred):
        await person.slash("games")
    with club.as_the_bot():
        channel = club.services.get_channel(club.channel.id)
        member = await channel.guild.fetch_member(barred.id)
        await channel.set_permissions(member, overwrite=discord.PermissionOverwrite(view_channel=False))
    await barred.tap("Join", barred.last)
    assert "no longer see" in barred.last.text
    await north.tap("Start")
    await late.tap("Join", late.last)
    assert "already started" in late.last.text
    assert (club.public(chat), stored(club).seated) == ([], [0])


async def test_a_long_list_has_pages_that_leave_nothing_out(club):
    north, east = club.person(), club.person()
    channels = [club.guild.create_text_channel(f"table-{number}") for number in range(12)]
    for host, channel in zip([north] * 7 + [east] * 5, channels, strict=True):
        await host.at(channel).slash("raub")
    await north.slash("games")
    listed = north.last.text
    for _ in range(2):
        await north.tap("Next", north.last)
        listed += north.last.text
    assert "Page 3 of 3" in listed
    assert [listed.count(f"<#{channel.id}>") for channel in channels] == [1] * 12
