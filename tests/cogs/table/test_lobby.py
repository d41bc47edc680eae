import discord
import pytest

from bot.delivery.permissions import EVERYTHING
from bot.services import tables
from tests.support.phases import stored
from tests.support.screens import Screen, action_of


async def test_a_lobby_shows_its_seats_its_rules_and_its_buttons(club):
    await club.lobby("raub", 2, computers=1)
    lobby = club.table()
    assert {"Join", "Leave", "Add computer", "Start", "House rules", "How to play"} <= set(lobby.labels)
    for words in (
        "North",
        "East",
        "Fox 🤖",
        "counts for the server's /leaderboard",
        "3 of 4 seats taken",
        "minutes",
    ):
        assert words in lobby.text


async def test_a_second_command_points_to_the_first_table(club):
    await club.lobby("raub", 1)
    late = club.person()
    await late.slash("rikiki")
    assert "already has a table" in late.last.text
    assert late.last.labels[0] == "Join"
    assert late.last.buttons[-1]["url"].endswith(f"/{club.channel.id}/{club.table().id}")
    assert len(club.public()) == 1


async def test_a_person_may_sit_at_tables_in_several_channels(club):
    north, east = await club.game("raub", 2)
    other = club.guild.create_text_channel("more-cards")
    elsewhere = await club.game("raub", [north.at(other), east.at(other)], start=5)
    await club.play(elsewhere)
    assert club.table(other).is_final
    assert club.on_turn([north, east])


async def test_only_the_host_starts_and_the_next_person_takes_over(club):
    north, east, _ = await club.lobby("raub", 3)
    await east.tap("Start")
    assert "Only the host" in east.last.text
    await north.tap("Leave")
    await east.tap("Start")
    assert "My hand" in club.table().labels
    assert "North" not in club.table().text


async def test_too_few_or_too_many_players_are_refused_with_the_reason(club):
    (north,) = await club.lobby("rikiki", 1)
    await north.tap("Start")
    assert "at least 3 players" in north.last.text
    await north.tap("Join")
    assert "already seated" in north.last.text
    for _ in range(6):
        await club.person().tap("Join")
    eighth = club.person()
    await eighth.tap("Join")
    assert "full" in eighth.last.text


async def test_a_person_takes_a_computers_seat_at_a_full_table(club):
    await club.lobby("raub", 1, computers=3)
    await club.person().tap("Join")
    assert "East" in club.table().text
    assert club.table().text.count("🤖") == 2


@pytest.mark.parametrize(("clock", "seconds"), [("normal", 15 * 60), ("slow", 48 * 3600)])
async def test_an_idle_lobby_closes_and_frees_the_channel(club, clock, seconds):
    (north,) = await club.lobby("raub", 1, clock=clock)
    await club.wait(seconds - 5)
    assert "Join" in club.public()[-1].labels
    await club.wait(10)
    assert "closed" in club.public()[-1].text
    assert club.public()[-1].labels == ["New table"]
    await north.tap("New table", club.public()[-1])
    assert "Join" in club.table().labels


async def test_the_lobby_closes_when_its_last_person_leaves(club):
    (north,) = await club.lobby("raub", 1, computers=1)
    await north.tap("Leave")
    assert "closed" in club.public()[-1].text
    assert stored(club) is None


async def test_the_host_removes_people_and_computers(club):
    north, east = await club.lobby("raub", 2, computers=2)
    await east.tap("More")
    assert [action_of(menu) for menu in east.last.selects if not menu.get("disabled")] == ["only_card"]
    await north.tap("More")
    await north.choose("East")
    await north.choose("Fox 🤖")
    assert [name in club.table().text for name in ("North", "East", "Fox", "Owl")] == [
        True,
        False,
        False,
        True,
    ]


async def test_missing_permissions_are_named_privately_and_no_table_opens(club):
    denied = discord.PermissionOverwrite(attach_files=False, read_message_history=False)
    channel = club.guild.create_text_channel("strict", overwrites={club.guild.default_role: denied})
    north = club.person(channel=channel)
    result = await north.slash("raub")
    assert result.ephemeral
    assert "**Attach Files**, **Read Message History**" in Screen(result.response.message).text
    assert stored(club, channel) is None


async def test_an_invitation_pings_that_person_once(club):
    north, east = club.person(), club.person()
    await club.game("raub", [north], computers=1, invite=east.member)
    mentioning = [screen for screen in club.public() if screen.message.mentions]
    assert [[user.id for user in screen.message.mentions] for screen in mentioning] == [[east.id]]


async def test_threads_let_one_channel_hold_many_tables(club):
    north, east = club.person(), club.person()
    await north.slash("raub", thread=True, start=5)
    await east.slash("rikiki", thread=True)
    first, second = club.channel.threads
    assert f"<#{first.id}>" in north.last.text
    assert "Rikiki" in club.table(second).text
    assert stored(club, first).place.parent_id == club.channel.id

    people = [north.at(first), east.at(first)]
    await people[1].tap("Join")
    await people[0].tap("Start")
    await club.play(people)
    assert club.table(first).is_final


async def test_rematch_keeps_rules_clock_and_computers_and_seats_only_whoever_tapped(club):
    people = await club.game("rikiki", 2, computers=2, max_cards=1, clock="fast", pack="hungarian")
    setup = stored(club).setup
    await club.play(people)
    await club.restart()
    await people[1].tap("Rematch")
    assert stored(club).setup == setup
    assert [seat.name for seat in stored(club).seats] == ["East", "", ""]
    assert "Join" in club.table().labels


async def test_a_server_and_a_person_have_only_so_many_tables(club, monkeypatch):
    monkeypatch.setattr(tables, "TABLES_A_SERVER", 3)
    monkeypatch.setattr(tables, "TABLES_A_PERSON", 2)
    north, east = club.person(), club.person()
    rooms = [club.guild.create_text_channel(f"room-{number}") for number in range(4)]
    for room in rooms[:3]:
        await north.at(room).slash("raub")
    assert "limit of tables for one person (2)" in north.at(rooms[2]).last.text
    for room in rooms[2:]:
        await east.at(room).slash("raub")
    assert "limit of open tables (3)" in east.at(rooms[3]).last.text
    await north.at(rooms[2]).tap("Join")
    assert "North" not in club.table(rooms[2]).text


async def test_a_private_thread_that_the_bot_is_not_in_is_refused_with_the_remedy(club, monkeypatch):
    north = club.person()
    await north.slash("raub", thread=True)
    inside = north.at(club.channel.threads[0])
    await inside.tap("Leave")
    # The simulator has no such thread: on Discord it is private, and missing from the bot's cache.
    monkeypatch.setattr(discord.Thread, "is_private", lambda _: True)
    monkeypatch.setattr(discord.Guild, "get_thread", lambda *_: None)
    monkeypatch.setattr(discord.Interaction, "app_permissions", EVERYTHING)
    await inside.slash("raub")
    assert "Mention me here" in inside.last.text
    assert stored(club, inside.channel) is None
