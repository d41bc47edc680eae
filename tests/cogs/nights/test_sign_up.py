import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import orjson
import pytest

from tests.support.nights import DAY, HOUR, MINUTE

VIENNA = ZoneInfo("Europe/Vienna")


def start_shown(screen):
    return datetime.fromtimestamp(int(re.search(r"<t:(\d+):F>", screen.text)[1]), VIENNA)


async def manager_in_vienna(club):
    role = club.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    manager = club.person("Manager", roles=[role])
    await manager.slash("setup", timezone="Europe/Vienna")
    return manager


async def test_one_message_holds_the_sign_up(club, evening):
    await manager_in_vienna(club)
    await evening.plan(3, when="20:00")
    first, second, _ = evening.people
    await second.tap("I'm out", evening.message)
    await first.tap("I'm in", evening.message)
    assert first.last.text == "You are already in."
    (message,) = club.public()
    assert "Signed up: 2**\nPlayer 1, Player 3" in message.text
    assert "3 rounds of up to 15 minutes" in message.text
    assert f"{start_shown(message):%H:%M}" == "20:00"
    assert 0 < start_shown(message).timestamp() - evening.now <= DAY + HOUR
    assert evening.organiser.private() == []


async def test_a_server_without_a_time_zone_is_told_so(evening):
    await evening.plan(when="20:00")
    assert "UTC" in evening.organiser.last.text
    assert evening.organiser.last.labels == ["Move"]


async def test_suggestions_show_what_was_understood_and_can_be_sent_either_way(club, evening):
    await manager_in_vienna(club)

    async def suggested(option, typed, **filled):
        return await evening.organiser.member.autocomplete(club.channel, "night", option, typed, **filled)

    (friday,) = await suggested("when", "friday 20h")
    assert re.fullmatch(r"Friday, \w+ \d+, \d+ 20:00 \(Europe/Vienna\)", friday["name"])
    for sent in friday["value"], friday["name"]:
        await evening.plan(when=sent)
        assert f"{start_shown(evening.message):%A %H:%M}" == "Friday 20:00"
    assert len(evening.messages()) == 2
    assert [one["name"].split()[-2] for one in await suggested("when", "tomorrow 8:30")] == ["08:30", "20:30"]
    (past,) = await suggested("when", "yesterday 20:00")
    assert re.fullmatch(r"⚠️ That time has passed\. I read it as: \w+ \d+, \d+ 20:00", past["name"])
    assert len(await suggested("when", "")) == 3
    assert [one["value"] for one in await suggested("preset", "SH", game="raub")] == ["short"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"when": "yesterday 20:00"}, "has passed"),
        ({"when": "whenever"}, "cannot read"),
        ({"when": "tomorrow 8:30"}, "could be"),
        ({"preset": "short"}, "Rikiki has no such rules. Choose Traditional, Quick"),
    ],
)
async def test_a_night_that_cannot_be_planned_says_why(club, evening, options, cause):
    await evening.organiser.slash("night", **{"game": "rikiki", "when": "20:00", **options})
    assert cause in evening.organiser.last.text
    assert club.public() == []


async def test_what_the_threads_will_need_is_named_when_the_night_is_made(club, evening, backstage):
    backstage.deny_bot(club.channel, create_public_threads=True, send_messages_in_threads=True)
    await evening.organiser.slash("night", game="raub", when="20:00")
    assert "**Create Public Threads**, **Send Messages in Threads**" in evening.organiser.last.text
    in_voice = evening.organiser.at(club.guild.create_voice_channel("voice"))
    await in_voice.slash("night", game="raub", when="20:00")
    assert "text channel" in in_voice.last.text
    assert club.public() == []


async def test_only_someone_who_may_mention_a_role_has_it_pinged(club, evening):
    closed, open_ = club.guild.create_role("Staff"), club.guild.create_role("Cards", mentionable=True)
    await evening.organiser.slash("night", game="raub", when="20:00", role=closed)
    assert "You may not mention that role" in evening.organiser.last.text
    assert club.public() == []
    await evening.plan(role=open_)
    await club.restart()
    (ping,) = evening.calls()
    assert ping.message.raw_role_mentions == [open_.id]
    await evening.newcomer().tap("I'm in", ping)
    assert "Player 1" in evening.message.text


async def test_everyone_signed_up_is_reminded_and_pinged_again_at_the_hour_unless_here(club, evening):
    await evening.plan(3)
    quiet = evening.people[2]
    await club.services.preferences.change(quiet.id, pings=False)
    await club.wait(49 * MINUTE)
    assert not evening.pings
    await club.wait(2 * MINUTE)
    await evening.people[0].tap("I'm here", evening.calls()[0])
    await evening.all_tap("I'm in", [evening.newcomer()])
    await club.wait(10 * MINUTE)
    assert "Here: 1**\nPlayer 1" in evening.message.text
    assert [evening.pings[one.id] for one in evening.people] == [1, 2, 0, 1]
    await club.wait(5 * MINUTE)
    assert evening.calls() == []


async def test_the_organiser_or_a_manager_runs_the_night_and_nobody_else(club, evening):
    manager = await manager_in_vienna(club)
    await evening.plan(2)
    await evening.manage(by=evening.people[0])
    assert evening.people[0].last.text.startswith("Only the organiser")
    await evening.move("yesterday 21:00")
    assert "has passed" in evening.organiser.last.text
    await evening.move("tomorrow 21:00")
    assert f"{start_shown(evening.message):%H:%M}" == "21:00"
    assert "Moved to:" in evening.calls()[0].text
    await club.wait(2 * HOUR)
    assert "I'm in" in evening.message.labels
    await evening.manage("Cancel the night", "Cancel the night", by=manager)
    assert "cancelled" in evening.message.text
    assert evening.message.labels == []
    (call,) = evening.calls()
    assert {user.id for user in call.message.mentions} == {one.id for one in evening.people}


async def test_a_night_starts_early_and_a_second_tap_does_not_skip_the_check_in(club, evening):
    await evening.plan(3, when="in 5 hours")
    await evening.manage()
    menu = evening.organiser.last
    await club.restart()
    await evening.manage("Start now")
    await evening.all_tap("I'm here", evening.people[:2])
    await evening.organiser.tap("Start now", menu)
    assert "moved on" in evening.organiser.last.text
    assert evening.tables() == []
    await evening.manage("Deal now")
    assert len(evening.seats()) == 2


async def test_a_weekly_night_keeps_its_hour_when_summer_time_changes(club, evening):
    await manager_in_vienna(club)
    day = datetime.fromtimestamp(evening.now + DAY, VIENNA).replace(hour=20, minute=0)
    while day.utcoffset() == (day + timedelta(weeks=1)).utcoffset():
        day += timedelta(days=1)
    await evening.plan(when=f"{day:%d.%m.%Y %H:%M}", weekly=True)
    first = start_shown(evening.message)
    await evening.move(f"{day:%d.%m.%Y} 21:00", "Only this week")
    await club.restart(downtime=first.timestamp() - evening.now)
    await club.wait(2 * HOUR)
    over, following = evening.messages()
    assert "Nobody came" in over.text
    assert f"{start_shown(following):%A %H:%M}" == f"{day:%A} 20:00"
    assert abs(start_shown(following).timestamp() - first.timestamp() - 7 * DAY) == HOUR


async def test_a_weekly_night_is_cancelled_for_one_week_or_for_good(evening):
    await evening.plan(weekly=True)
    await evening.manage("Cancel the night", "Only this week")
    await evening.manage("Cancel the night", "Every week")
    assert ["cancelled" in one.text for one in evening.messages()] == [True, True]
    assert ["no longer repeats" in one.text for one in evening.messages()] == [False, True]
    assert "no longer repeats" in evening.calls()[-1].text


async def test_a_deleted_message_comes_back_and_a_deleted_channel_ends_the_series(club, evening, backstage):
    await evening.plan(1, weekly=True)
    backstage.delete_message(club.channel, evening.message.id)
    await club.wait(1)
    assert "Player 1" in evening.message.text
    backstage.delete_channel(club.channel)
    await club.wait(8 * DAY)
    assert club.nights() == []


async def test_a_night_is_in_a_persons_export_and_goes_with_their_data(club, evening):
    await evening.begin(3, rounds=1, weekly=True)
    await evening.finish()
    person = evening.people[0]
    await person.slash("me")
    await person.tap("Export my data", person.last)
    data = orjson.loads(await person.last.message.attachments[0].read())
    exported, following = sorted(data["card_nights"], key=lambda night: night["starts"])
    assert following["played_last_time"]
    assert [one["points"] for one in data["card_night_results"]] == [exported["points"]]
    assert (exported["signed_up_as"], exported["game"]) == ("Player 1", "rikiki")
    assert exported["points"] is not None
    await person.slash("me")
    await person.tap("Delete my data", person.last)
    await person.press(person.last.buttons[0], person.last)
    stored = b"".join(path.read_bytes() for path in club.settings.database.parent.glob("adut.db*"))
    assert b"Player 2" in stored
    assert b"Player 1" not in stored
    assert str(person.id).encode() not in stored
    await evening.people[1].tap("Standings", evening.calls()[-1])
    assert "Former player" in evening.people[1].last.text


async def test_when_all_who_signed_up_are_here_the_cards_are_dealt_but_not_before_the_hour(club, evening):
    await evening.plan(3)
    await club.wait(55 * MINUTE)
    for person in evening.people:
        await person.tap("I'm here", evening.calls()[0])
    assert evening.tables() == []
    await club.wait(5 * MINUTE)
    assert len(evening.seats()) == 3
    assert set(evening.pings.values()) == {1}


async def test_the_cards_are_dealt_once_the_last_who_is_missing_drops_out(club, evening):
    await evening.plan(4)
    await club.wait(HOUR)
    await evening.all_tap("I'm here", evening.people[:3])
    assert evening.tables() == []
    await evening.people[3].tap("I'm out", evening.calls()[-1])
    assert len(evening.seats()) == 3


async def test_a_night_without_a_sign_up_waits_its_five_minutes_for_whoever_comes(club, evening):
    await evening.plan(when="now")
    await evening.all_tap("I'm here", [evening.newcomer() for _ in range(4)])
    assert evening.tables() == []
    assert "when all are here" not in evening.message.text
    await club.wait(5 * MINUTE)
    assert len(evening.seats()) == 4


async def test_a_preset_keeps_the_servers_house_rules(club, evening):
    house = {"raub": {"pack": "hungarian", "must_beat": True}}
    with club.as_the_bot():
        await club.services.servers.change(club.guild.id, default_rules=house)
    await evening.begin(3, game="raub", preset="short")
    assert evening.tables()[0].setup.rules.differences() == {**house["raub"], "start": 11}


async def test_moving_every_week_follows_the_zone_that_was_set_since(club, evening):
    await evening.plan(when="tomorrow 20:00", weekly=True)
    await manager_in_vienna(club)
    await evening.move("in 3 days at 19:00")
    assert evening.organiser.last.labels == ["Only this week", "Every week", "Back"]
    await evening.organiser.tap("Every week", evening.organiser.last)
    moved = start_shown(evening.message)
    await evening.manage("Cancel the night", "Only this week")
    assert f"{moved:%H:%M}" == "19:00"
    assert start_shown(evening.message) == moved + timedelta(weeks=1)


async def test_a_move_that_is_confirmed_after_its_time_is_refused(club, evening):
    await evening.plan(when="in 5 hours", weekly=True)
    await evening.move("in 1 hour")
    await club.wait(2 * HOUR)
    await evening.organiser.tap("Every week", evening.organiser.last)
    assert "has passed" in evening.organiser.last.text


async def test_an_open_menu_follows_the_night_and_an_open_question_stays(club, evening):
    manager = await manager_in_vienna(club)
    await evening.plan(2)
    await evening.manage("Start now")
    await evening.manage("Cancel the night", by=manager)
    assert "Deal now" in evening.organiser.last.labels
    await evening.all_tap("I'm here")
    assert evening.organiser.last.labels == ["End early"]
    assert "Back" in manager.last.labels
    await evening.finish()
    assert evening.organiser.last.labels == ["Deal now", "End early"]


async def test_move_on_a_menu_from_before_the_deal_opens_no_form(club, evening):
    await evening.plan(2)
    await evening.manage("Start now")
    await club.restart()
    await evening.all_tap("I'm here")
    await evening.organiser.tap("Move", evening.organiser.last)
    assert evening.organiser.last.labels == ["End early"]


async def test_a_server_that_chose_utc_is_not_told_to_set_its_zone(club, evening):
    with club.as_the_bot():
        await club.services.servers.change(club.guild.id, chose_utc=True)
    await evening.plan(when="tomorrow 20:00")
    assert not any("I read that time in UTC" in one.text for one in evening.organiser.private())
