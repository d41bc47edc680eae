"""Replies that are lost, requests that land late, and things that happen at once."""

import asyncio
import time
from functools import partial

import pytest

from bot.clock import MINUTE
from bot.delivery.api import Api
from bot.delivery.request import Request
from bot.demo.backstage import close_bot
from bot.store import tables as stored_tables
from bot.store.database import Database
from bot.tables import play
from bot.tables.table import Author
from tests.support.faults import one_to_move, requests_in
from tests.support.phases import moves_made, stored


def before_each_save(monkeypatch, wait):
    write = Database.write

    async def write_late(database, query, *values):
        if query is stored_tables.save:
            await wait()
        return await write(database, query, *values)

    monkeypatch.setattr(Database, "write", write_late)


@pytest.mark.parametrize("tap_is_first", [True, False])
async def test_a_play_racing_its_timeout_is_made_once(club, backstage, monkeypatch, tap_is_first):
    mover, _ = await one_to_move(club)
    moves, panel = moves_made(club), mover.panel
    tap = partial(backstage.tap, mover, panel.enabled("move")[0], panel)
    rivals = [tap, partial(backstage.let_time_pass, 1)][:: -1 if tap_is_first else 1]

    async def let_the_other_come():
        if rivals:
            rivals.pop()()
            await asyncio.to_thread(time.sleep, 0.05)

    await club.wait(89.5)
    before_each_save(monkeypatch, let_the_other_come)
    rivals.pop()()
    await club.wait(5)
    assert not rivals
    assert moves_made(club) == moves + 1
    assert stored(club).authors[-1][-1] is (Author.PERSON if tap_is_first else Author.CLOCK)
    assert ("already been made" in mover.panel.text) is not tap_is_first


def slow_down_saves(monkeypatch, seconds):
    before_each_save(monkeypatch, partial(asyncio.sleep, seconds))


async def test_a_slow_handler_is_deferred_in_time_and_still_answers(club, backstage, monkeypatch):
    mover, _ = await one_to_move(club)
    panel = mover.panel
    slow_down_saves(monkeypatch, 20)
    tap = backstage.tap(mover, panel.enabled("move")[0], panel)
    await club.wait(2.9)
    assert tap.deferred
    await club.wait(20)
    assert mover.panel.id == panel.id
    assert not mover.can_move


async def test_a_slow_handler_is_deferred_in_time_while_the_bot_stops(club, backstage, monkeypatch):
    mover, _ = await one_to_move(club)
    slow_down_saves(monkeypatch, 4)
    tap = backstage.tap(mover, mover.panel.enabled("move")[0], mover.panel)
    await club.wait(1)
    closing = asyncio.create_task(close_bot(club.env))
    await club.wait(1.9)
    was_deferred = tap.deferred
    await club.wait(2)
    await closing
    assert was_deferred
    assert not mover.can_move


async def test_an_unexpected_error_gets_an_apology_whose_id_is_in_the_log(club, monkeypatch, errors):
    mover, _ = await one_to_move(club)
    moves = moves_made(club)
    with monkeypatch.context() as broken:
        broken.setattr(play, "apply", lambda *_: 1 / 0)
        await mover.move()
    (logged,) = errors()
    apology, incident, _ = mover.last.text.split("`")
    assert apology.startswith("Sorry")
    assert incident in logged.getMessage()
    assert logged.exc_info[0] is ZeroDivisionError
    await mover.move()
    assert moves_made(club) == moves + 1


async def test_a_panel_stays_live_when_only_the_reply_to_its_answer_is_lost(club, backstage):
    mover, others = await one_to_move(club)
    await club.restart()
    backstage.lose_reply("POST", "/callback", applied=True)
    await others[0].look()
    before = others[0].panel.text
    await mover.move()
    assert others[0].panel.text != before


@pytest.mark.parametrize("applied", [True, False])
async def test_a_lobby_is_shown_once_whatever_became_of_its_answer(club, backstage, applied):
    backstage.lose_reply("POST", "/callback", applied=applied)
    await club.person().member.slash(club.channel, "raub")
    await club.wait(MINUTE)
    assert [screen.first_line for screen in club.public()] == ["### Raub"]


async def test_an_edit_that_lands_late_is_overwritten_with_the_latest_state(club, backstage):
    mover, others = await one_to_move(club)
    await club.restart()
    lost = backstage.lose_reply("PATCH", "/channels/", applied=False)
    await mover.move()
    for person in others:
        await person.look()
    await club.on_turn(others).move()
    await club.wait(10)
    latest = club.table().text
    lost[0]()
    assert club.table().text != latest
    await club.wait(25)
    assert club.table().text == latest


@pytest.mark.parametrize("lands", ["at once", "late", "while the bot is down"])
async def test_a_ping_that_was_never_confirmed_still_goes(club, backstage, lands):
    mover, _ = await one_to_move(club)
    lost = backstage.lose_reply("POST", "/channels/", applied=lands == "at once")
    await club.wait(20)
    await mover.move()
    if lands == "late":
        lost[0]()
    elif lands != "at once":
        await club.restart(meanwhile=lost[0])
    await club.wait(10)
    assert lost
    assert club.pings() == []


@pytest.mark.parametrize("chat", [0, 100, 300])
async def test_a_twin_table_that_a_crash_left_is_removed(club, backstage, chat):
    mover, _ = await one_to_move(club)
    lost = backstage.lose_reply("POST", "/channels/", applied=False)
    backstage.delete_message(club.channel, club.table().id)
    await club.wait(5)

    def land_and_be_buried():
        lost[0]()
        for _ in range(chat):
            club.env.backend.create_message(club.channel.id, mover.id, "hello?")

    await club.restart(meanwhile=land_and_be_buried)
    assert [screen.id for screen in club.public()] == [club.table().id]


async def test_a_panel_that_is_tapped_as_its_successor_comes_does_not_take_that_with_it(club, backstage):
    mover, _ = await one_to_move(club)
    old, table = mover.panel, club.table()
    backstage.tap(mover, table.doing("hand")[0], table)
    backstage.tap(mover, old.doing("refresh")[0], old)
    await club.wait(5)
    assert len(mover.panels()) == 1
    assert mover.can_move


@pytest.mark.parametrize("is_replaced", [False, True])
async def test_a_panel_that_is_tapped_before_discord_confirms_it_leaves_one_that_works(
    club, backstage, monkeypatch, is_replaced
):
    mover, _ = await one_to_move(club)
    old, send, confirmed = mover.panel, Request.send, []

    async def confirm_late(request, *args, **options):
        monkeypatch.setattr(Request, "send", send)
        message_id = await send(request, *args, **options)
        await asyncio.sleep(20)
        confirmed.append(message_id)
        return message_id

    monkeypatch.setattr(Request, "send", confirm_late)
    await mover.slash("hand")
    (new,) = (one for one in mover.panels() if one.id != old.id)
    await mover.tap("Refresh", new)
    if is_replaced:
        await mover.slash("hand")
    assert not confirmed
    await club.wait(25)
    assert confirmed
    assert len(mover.panels()) == 1
    assert mover.can_move


async def test_a_tap_on_a_table_that_goes_in_that_moment_still_gets_its_hand(club, backstage):
    mover, _ = await one_to_move(club)
    old, table = mover.panel, club.table()
    tap = backstage.tap(mover, table.doing("hand")[0], table)
    backstage.delete_message(club.channel, table.id)
    await club.wait(0)
    assert tap.responded
    assert mover.panel.id != old.id


async def test_an_answer_that_discord_rejects_is_followed_by_an_apology(club, errors):
    person = club.person()
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await person.slash("me")
    assert person.last.text.startswith("Sorry")
    assert len(errors()) == 1


async def test_a_slow_edit_of_a_panel_that_was_replaced_does_not_cost_the_new_one(
    club, backstage, monkeypatch
):
    mover, others = await one_to_move(club)
    watcher = others[0]
    edit, old = Api.edit_by_token, watcher.panel

    async def slow_edit(*request):
        await asyncio.sleep(15)
        return await edit(*request)

    with monkeypatch.context() as slowly:
        slowly.setattr(Api, "edit_by_token", slow_edit)
        await mover.move()
    await watcher.tap("My hand")
    await club.wait(16)
    new = watcher.panel
    await club.wait(80)
    assert watcher.panels()[0].id == new.id != old.id
    assert watcher.panel.text != new.text


async def test_nobody_is_timed_out_while_the_gateway_is_down(club, backstage):
    await one_to_move(club)
    moves = moves_made(club)
    await club.wait(80)
    backstage.set_gateway(is_up=False)
    await club.wait(10 * MINUTE)
    backstage.set_gateway(is_up=True)
    await club.wait(80)
    assert moves_made(club) == moves
    await club.wait(15)
    assert moves_made(club) == moves + 1


async def test_an_outage_of_discord_is_tried_ever_less_often_and_then_caught_up_with(club, backstage):
    mover, _ = await one_to_move(club, clock="slow")
    await club.restart()
    await club.wait(MINUTE)
    before = club.table().text
    club.env.inject_error("PATCH", "/channels/*", status=503, times=12)
    await mover.move()
    assert await requests_in(club, 5 * MINUTE) <= 11
    assert club.table().text == before
    await club.wait(4 * MINUTE)
    assert club.table().text != before


async def test_hands_buried_by_chat_stay_within_the_limit_on_follow_ups(club, backstage):
    people = await club.game("rikiki", 3)
    follow_ups = []

    def count(method, path, body, proceed):
        follow_ups.extend([path] * (method == "POST" and path.startswith("/webhooks/")))
        return proceed()

    async def chat_and_move():
        for _ in range(3):
            await people[0].member.send(club.channel, "nice")
        await club.on_turn(people).move()

    backstage.intercept(count)
    for _ in range(34):
        await chat_and_move()
    assert 0 < len(follow_ups) < 30
    await club.wait(MINUTE)
    follow_ups.clear()
    await chat_and_move()
    assert follow_ups
