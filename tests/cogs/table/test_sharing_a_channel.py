import re

from tests.support.club import open_club
from tests.support.phases import reach_one_mover, stored

HOUR = 3600


async def chat(club, messages):
    talker = club.person("Talker")
    for number in range(messages):
        await talker.member.send(club.channel, f"chat {number}")


def newest_for(person):
    return person.channel.history(viewer=person.member)[-1].id


def pinged(club):
    return [[user.id for user in ping.message.mentions] for ping in club.pings()]


async def in_play(club, **options):
    people = await club.game("rikiki", 3, series="down", max_cards=4, **options)
    return people, (await reach_one_mover(club, people))[0]


async def test_after_fifty_chat_messages_nobody_scrolls_up_to_play(club):
    people, leader = await in_play(club)
    table = club.table()
    await chat(club, 50)
    await leader.move()
    for _ in range(4):
        mover = club.on_turn(people)
        assert len(mover.panels()) == 1
        assert newest_for(mover) == mover.panel.id
        await mover.move()
    assert [screen.id > table.id for screen in club.public()] == [True]


async def test_a_buried_table_waits_for_the_end_of_the_trick(club):
    people, leader = await in_play(club)
    table = club.table()
    await chat(club, 10)
    await leader.move()
    await club.on_turn(people).move()
    assert club.table().id == table.id
    await club.on_turn(people).move()
    assert club.table().id != table.id


async def test_a_panel_under_two_messages_stays_and_under_three_comes_afresh(club):
    people, leader = await in_play(club)
    before = {person: person.panel.id for person in people}
    await chat(club, 2)
    await leader.move()
    second = club.on_turn(people)
    assert second.panel.id == before[second]
    await chat(club, 1)
    await second.move()
    third = club.on_turn(people)
    assert third.panel.id != before[third]


async def test_a_table_an_hour_old_is_posted_afresh(club):
    people, _ = await in_play(club, clock="slow")
    table = club.table()
    await club.wait(HOUR)
    await club.play(people, until=lambda: stored(club).match.view(None).tricks)
    assert club.table().id != table.id
    assert table.id not in [screen.id for screen in club.public()]


async def test_a_burst_of_moves_is_merged_into_few_edits(tmp_path, seeded, shared_workers):
    def table_edits():
        calls = club.env.http_requests
        return sum(call.method == "PATCH" and "My hand" in str(call.json) for call in calls)

    async with open_club(tmp_path / "adut.db", pace=10) as club:
        await club.game("rikiki", 1, computers=6)
        await club.wait(5)
        before = table_edits()
        await club.wait(8)
        assert re.search("bids are in from: (.*)", club.table().text)[1].count("🤖") == 6
        assert table_edits() - before <= 2


async def test_a_slow_player_gets_one_ping_which_goes_when_they_move(club):
    _, mover = await in_play(club)
    await club.wait(19)
    assert pinged(club) == []
    await club.wait(2)
    (ping,) = club.pings()
    await club.wait(60)
    assert pinged(club) == [[mover.id]]
    assert club.pings()[0].id == ping.id
    await mover.tap("My hand", ping)
    assert newest_for(mover) == mover.panel.id
    await mover.move()
    assert pinged(club) == []


async def test_secret_bidders_share_a_ping_that_loses_each_name_as_they_bid(club):
    north, east, south = await club.game("rikiki", 3)
    await north.move()
    await club.wait(21)
    assert sorted(pinged(club)[0]) == [east.id, south.id]
    await east.move()
    assert east.member.mention not in club.pings()[0].text
    await south.move()
    assert pinged(club) == []


async def test_the_slow_clock_pings_at_once_and_again_two_hours_before_the_deadline(club):
    people, leader = await in_play(club, clock="slow")
    await leader.move()
    first = club.pings()[0]
    assert pinged(club) == [[club.on_turn(people).id]]
    await club.wait(22 * HOUR - 60)
    assert [ping.id for ping in club.pings()] == [first.id]
    await club.wait(120)
    assert [ping.id > first.id for ping in club.pings()] == [True]


async def test_people_can_turn_pings_off(club):
    _, mover = await in_play(club)
    await mover.slash("me")
    await mover.tap("Turn pings off", mover.last)
    await club.wait(60)
    assert pinged(club) == []
