"""Call me, and a lobby's call. The club's clock starts at midnight, UTC."""

import json

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.tables import lobby
from tests.cogs.daily.test_boards import in_second_server
from tests.cogs.history.test_hidden_channels import closed_channel, thread_in
from tests.cogs.me.test_my_data import delete, export
from tests.support.league import manager, rows_in
from tests.support.phases import stored
from tests.support.zones import live_in


async def listed(person):
    await person.slash("games")
    await person.tap("Call me", person.last)
    return person


def calls_in(club, channel=None):
    return [screen for screen in club.public(channel) if screen.doing("stop_calls")]


async def call(host, channel=None):
    """Opens a lobby, in a new channel unless one is given. Returns the ids of those whom it calls."""
    host = host.at(channel or host.channel.guild.create_text_channel("table"))
    await host.slash("rikiki")
    await host.tap("Call players")
    return {user.id for screen in calls_in(host.club, host.channel) for user in screen.message.mentions}


@pytest.mark.parametrize("where", ["games", "me", "lobby"])
async def test_someone_who_asked_is_called_once_and_joins_with_a_tap(club, where):
    (north,), east, _ = await club.lobby("rikiki", 1), club.person(), club.person()
    if where != "lobby":
        await east.slash(where)
    await east.tap("Call me", None if where == "lobby" else east.last)
    assert "at most once in two hours" in east.last.text
    if where != "lobby":
        await east.tap("Back", east.last)
        assert "You are called" in east.last.text
    lobby_before = club.table()
    await north.tap("Call players")
    (posted,) = calls_in(club)
    assert posted.text == f"North is looking for players for Rikiki.\n<@{east.id}>"
    assert not posted.message.flags.suppress_notifications
    assert not club.table().enabled("call_players")
    await east.tap("Join", posted)
    assert stored(club).seat_of(east.id) == 1
    await north.tap("Add computer", lobby_before)
    await north.tap("Start")
    (over,) = calls_in(club)
    assert (over.text, over.labels) == ("This table is no longer looking for players.", ["Stop calling me"])
    assert "calls" not in rows_in(club.settings.database)


async def test_a_call_reaches_ten_people_and_those_called_least_recently_go_first(club):
    host = club.person()
    everyone = {(await listed(club.person(f"Player {number}"))).id for number in range(13)}
    first = await call(host)
    await club.wait(MINUTE)
    second = await call(host)
    assert (len(first), second) == (10, everyone - first)
    await club.wait(2 * HOUR)
    assert await call(host) == first
    await club.wait(2 * HOUR)
    assert await call(host) > second


async def test_two_hours_of_rest_hold_across_servers_restarts_and_asking_again(club):
    host, east = club.person(), await listed(club.person())
    there, local = in_second_server(east)
    await listed(there)
    assert await call(host, club.channel) == {east.id}
    await east.tap("Stop calling me", calls_in(club)[0])
    await east.tap("Call me", east.last)
    await club.restart(downtime=2 * HOUR - MINUTE)
    assert await call(host) == await call(local, local.channel) == set()
    assert "Nobody can be called" in local.last.text
    await club.wait(MINUTE)
    await local.tap("Call players")
    assert len(calls_in(club, local.channel)) == 1


async def test_nobody_is_called_who_stopped_sleeps_has_no_pings_sits_there_or_has_left(club):
    host, stopped, asleep, mute, gone, awake = [await listed(club.person()) for _ in range(6)]
    await stopped.tap("Stop calling me", stopped.last)
    await live_in(asleep, "Vienna")
    await live_in(awake, "Tokyo")
    await mute.slash("me")
    await mute.tap("Turn pings off", mute.last)
    assert "not called while your pings are off" in mute.last.text
    club.env.backend.remove_member(club.guild.id, gone.id)
    assert await call(host) == {awake.id}


async def test_someone_who_never_played_sleeps_by_the_servers_zone(club):
    boss, east = manager(club), await listed(club.person())
    await boss.slash("setup", timezone="Vienna")
    assert await call(boss) == set()
    await club.wait(7 * HOUR)
    assert await call(boss) == {east.id}


@pytest.mark.parametrize("where", ["channel", "thread", "private thread"])
async def test_nobody_is_called_to_a_place_that_they_cannot_see(club, where):
    host, insider, outsider = club.person(), await listed(club.person()), await listed(club.person())
    place = club.channel if where == "private thread" else closed_channel(club, host, insider)
    if where != "channel":
        made = thread_in(club, place, host, insider, private=where == "private thread")
        await club.env.settle()
        place = type(place)(club.env, club.guild, made)
    assert await call(host, place) == {insider.id}
    assert await call(host) == {outsider.id}


async def test_only_someone_seated_calls_and_two_taps_at_once_make_one_call(club, backstage):
    north, east = await club.lobby("rikiki", 2)
    outsider, *_ = [await listed(club.person(f"Player {number}")) for number in range(12)]
    await outsider.tap("Call players")
    assert "not seated" in outsider.last.text
    for person in (north, east):
        backstage.tap(person, club.table().doing("call_players")[0], club.table())
    await club.env.settle()
    assert [len(screen.message.mentions) for screen in calls_in(club)] == [10]
    assert "already called" in east.last.text


async def test_a_lobby_that_has_called_stays_open_for_an_hour_through_a_restart(club):
    await listed(club.person())
    (host,) = await club.lobby("rikiki", 1)
    await club.wait(10 * MINUTE)
    await host.tap("Call players")
    await club.restart()
    await club.wait(HOUR - MINUTE)
    assert stored(club).has_called
    await club.wait(2 * MINUTE)
    assert stored(club) is None
    assert "Join" not in calls_in(club)[0].labels


async def test_a_call_does_not_tell_a_slow_lobbys_host_that_players_have_come(club):
    await listed(club.person())
    north, _ = await club.lobby("rikiki", 2, computers=1, clock="slow")
    await club.wait(MINUTE)
    await north.tap("Call players")
    assert [screen.id for screen in club.public() if north.member.mention in screen.text] == []


@pytest.mark.parametrize("applied", [False, True])
@pytest.mark.parametrize("downtime", [None, 5 * MINUTE])
async def test_a_call_whose_reply_is_lost_is_posted_once(club, backstage, applied, downtime):
    east = await listed(club.person())
    backstage.lose_reply("POST", "/messages", applied=applied)
    await call(club.person(), club.channel)
    await (club.wait(MINUTE) if downtime is None else club.restart(downtime))
    assert [[user.id for user in one.message.mentions] for one in calls_in(club)] == [[east.id]]


async def test_a_call_stored_just_before_a_crash_is_posted_and_keeps_its_lobby_open(
    club, backstage, monkeypatch
):
    await listed(club.person())
    with monkeypatch.context() as crash:
        crash.setattr(lobby, "wait_for_called", lambda table, now: table)
        backstage.lose_reply("POST", "/messages", applied=False)
        await call(club.person(), club.channel)
    await club.restart()
    assert (len(calls_in(club)), stored(club).has_called) == (1, True)


async def test_a_call_that_a_long_outage_held_up_is_dropped(club, backstage):
    await listed(club.person())
    backstage.lose_reply("POST", "/messages", applied=False)
    await call(club.person(), club.channel)
    await club.restart(downtime=3 * HOUR)
    assert calls_in(club) == []


async def test_the_list_is_exported_erased_and_purged(club, backstage):
    east, south = await listed(club.person()), await listed(club.person())
    await call(club.person())
    (kept,) = json.loads((await export(east))[1])["calls"]
    assert (kept["server_id"], kept["wants_calls"]) == (str(club.guild.id), True)
    assert kept["last_called"].startswith("2026-01-01T00:")
    await delete(east)
    await club.wait(2 * HOUR + MINUTE)
    assert await call(club.person()) == {south.id}
    backstage.remove_bot(club.guild)
    await club.wait(MINUTE)
    await club.wait(31 * DAY)
    assert not {"calls", "call_lists"} & rows_in(club.settings.database).keys()


async def test_a_dm_offers_no_calls(club):
    north = club.person()
    for command in ("games", "me", "rikiki"):
        await north.user.slash(command)
        assert not north.dms()[-1].doing("call_me", "call_players")
