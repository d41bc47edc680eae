"""Messages, channels and permissions that are taken away."""

import asyncio

import pytest

from bot.clock import MINUTE
from bot.delivery.api import Api
from bot.store import games
from bot.tables.table import Ending, Pause
from tests.support.faults import one_to_move, past_start_up, requests_in
from tests.support.phases import moves_made, reach_one_mover, stored


async def ending_of(club, table):
    return (await club.services.database.read(games.load, table.id)).ending


async def game_in_thread(club, backstage):
    await past_start_up(club)
    backstage.deny_bot(club.channel, manage_threads=True)
    people = [club.person() for _ in range(3)]
    await people[0].slash("rikiki", thread=True)
    (club.channel,) = club.channel.threads
    people = [person.at(club.channel) for person in people]
    for person in people[1:]:
        await person.tap("Join")
    await people[0].tap("Start")
    return await reach_one_mover(club, people)


@pytest.mark.parametrize("is_down", [False, True])
async def test_a_deleted_table_message_is_posted_again(club, backstage, is_down):
    await one_to_move(club)
    old = club.table()
    if is_down:
        await club.restart(meanwhile=lambda: backstage.delete_message(club.channel, old.id))
    else:
        backstage.delete_message(club.channel, old.id)
    await club.wait(0)
    assert [screen.first_line for screen in club.public()] == [old.first_line]
    assert club.table().id != old.id


@pytest.mark.parametrize("before_the_reply", [False, True])
async def test_a_table_that_is_deleted_again_and_again_comes_back_ever_more_slowly(
    club, backstage, monkeypatch, before_the_reply
):
    await club.lobby("raub", 1)
    posted, send = [], Api.send

    async def reply_after_the_events(*request, **options):
        message_id = await send(*request, **options)
        for _ in range(5):
            await asyncio.sleep(0)
        return message_id

    def delete_each(method, path, body, proceed):
        reply = proceed()
        if method == "POST" and path.endswith("/messages") and len(posted) < 12:
            posted.append(int(reply["id"]))
            if before_the_reply:
                backstage.delete_message(club.channel, posted[-1])
        return reply

    monkeypatch.setattr(Api, "send", reply_after_the_events)
    backstage.intercept(delete_each)
    backstage.delete_message(club.channel, club.table().id)
    for _ in range(60):
        await club.wait(2)
        for screen in club.public():
            backstage.delete_message(club.channel, screen.id)
    assert 4 <= len(posted) <= 9
    await club.wait(6 * MINUTE)
    assert [screen.first_line for screen in club.public()] == ["### Raub"]


@pytest.mark.parametrize("is_down", [False, True])
@pytest.mark.parametrize("gone", ["channel", "thread", "thread's channel", "bot"])
async def test_a_table_closes_with_its_place(club, backstage, gone, is_down):
    parent = club.channel
    await (game_in_thread(club, backstage) if "thread" in gone else one_to_move(club))
    table = stored(club)

    def remove():
        if gone == "bot":
            backstage.remove_bot(club.guild)
        elif gone == "thread's channel":
            backstage.delete_channel(parent)
            if is_down:
                backstage.delete_channel(club.channel)
        else:
            backstage.delete_channel(club.channel)

    if is_down:
        await club.restart(meanwhile=remove)
    else:
        remove()
    assert await requests_in(club, MINUTE) <= 4
    assert stored(club) is None
    assert await ending_of(club, table) is Ending.CHANNEL_GONE
    assert await requests_in(club, 10 * MINUTE) == 0


async def test_an_archived_thread_is_reopened(club, backstage):
    await game_in_thread(club, backstage)
    backstage.enforce_archiving(club.channel)
    await club.wait(MINUTE)
    backstage.set_thread(club.channel, archived=True)
    moves = moves_made(club)
    assert await requests_in(club, 35) <= 12
    assert moves_made(club) > moves
    assert not backstage.is_archived(club.channel)
    assert [screen.id for screen in club.public()] == [club.table().id]


async def test_a_locked_thread_pauses_the_game_until_it_is_unlocked(club, backstage):
    mover, _ = await game_in_thread(club, backstage)
    moves = moves_made(club)
    backstage.set_thread(club.channel, archived=False, locked=True)
    await club.wait(0)
    await mover.look()
    assert "unlock this thread" in mover.last.text
    backstage.enforce_archiving(club.channel)
    backstage.set_thread(club.channel, archived=True, locked=True)
    assert await requests_in(club, 30 * MINUTE) <= 5
    assert (stored(club).pause, moves_made(club)) == (Pause.PERMISSION, moves)
    backstage.set_thread(club.channel, archived=False)
    await club.wait(0)
    assert stored(club).pause is None
    await mover.look()
    await mover.move()
    assert moves_made(club) > moves


async def test_a_thread_that_was_locked_while_the_bot_was_down_pauses_too(club, backstage):
    await game_in_thread(club, backstage)
    backstage.enforce_archiving(club.channel)
    await club.restart(meanwhile=lambda: backstage.set_thread(club.channel, archived=True, locked=True))
    assert await requests_in(club, 30 * MINUTE) <= 5
    assert stored(club).pause is Pause.PERMISSION
    backstage.set_thread(club.channel, archived=False)
    await club.wait(MINUTE)
    assert stored(club).pause is None
    assert "Paused" not in club.table().text


@pytest.mark.parametrize(
    ("permission", "name"), [("send_messages", "Send Messages"), ("view_channel", "View Channel")]
)
async def test_a_lost_permission_stops_the_clock_and_is_named_until_it_is_back(
    club, backstage, permission, name
):
    mover, others = await one_to_move(club)
    moves = moves_made(club)
    backstage.deny_bot(club.channel, **{permission: True})
    assert await requests_in(club, 30 * MINUTE) <= 5
    await others[0].look()
    assert f"**{name}**" in others[0].last.text
    assert moves_made(club) == moves
    backstage.deny_bot(club.channel)
    await club.wait(80)
    assert "Paused" not in club.table().text
    assert moves_made(club) == moves
    await mover.look()
    await mover.move()
    assert moves_made(club) > moves


async def test_a_refusal_that_no_permission_explains_is_tried_again_only_after_a_tap(club):
    mover, _ = await one_to_move(club)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert await requests_in(club, 30 * MINUTE) <= 6
    assert stored(club).pause is Pause.PERMISSION
    await mover.look()
    assert mover.can_move
