"""A request that the bot gave up on lands after a message's last change, when no later one would mend it."""

import pytest

from tests.support.faults import one_to_move, past_start_up, requests_in
from tests.support.nights import HOUR, MINUTE

with_and_without_a_restart = pytest.mark.parametrize("restarts", [False, True])


async def land_late(club, lost, restarts):
    await club.wait(5)
    if restarts:
        await club.restart()
    await club.wait(5)
    lost[0]()


@with_and_without_a_restart
async def test_a_night_keeps_its_podium(club, evening, backstage, restarts):
    await evening.begin(3, rounds=1)
    lost = backstage.lose_reply("PATCH", f"/messages/{evening.message.id}", applied=False)
    await club.restart()
    await evening.finish()
    await land_late(club, lost, restarts)
    assert "Manage" in evening.message.labels
    await club.wait(30)
    assert "🏆" in evening.message.first_line
    assert evening.message.message.attachments
    await club.wait(MINUTE)
    assert [night.is_end_shown for night in nights_of(club)] == [True]


def nights_of(club):
    return club.services.get_cog("NightsCog").nights.all()


async def test_a_night_that_looks_open_again_does_not_hold_up_the_next(club, evening, backstage):
    await evening.plan(3)
    lost = backstage.lose_reply("PATCH", f"/messages/{evening.message.id}", applied=False)
    await club.restart()
    await evening.organiser.tap("Manage", evening.message)
    for action in ("night_ask_cancel", "night_cancel"):
        await evening.organiser.press(evening.organiser.last.doing(action)[0], evening.organiser.last)
    await land_late(club, lost, restarts=False)
    await evening.plan(when="in 5 minutes")
    await evening.all_tap("I'm in")
    await evening.manage("Start now")
    await evening.all_tap("I'm here")
    assert "I'm in" in evening.messages()[0].labels
    assert len(evening.seats()) == 3


async def test_a_coming_night_is_mended_after_a_restart(club, evening, backstage):
    await evening.plan()
    lost = backstage.lose_reply("PATCH", f"/messages/{evening.message.id}", applied=False)
    await club.restart()
    await evening.all_tap("I'm in", [evening.newcomer()])
    await land_late(club, lost, restarts=True)
    assert "Player 1" not in evening.message.text
    await club.wait(30)
    assert "Player 1" in evening.message.text


@with_and_without_a_restart
async def test_a_call_that_comes_after_it_was_withdrawn_is_deleted(club, evening, backstage, restarts):
    await evening.plan(3)
    lost = []

    def lose_reminders(method, path, body, proceed):
        if method != "POST" or "night_here" not in str(body):
            return proceed()
        lost.append(proceed)
        raise TimeoutError

    backstage.intercept(lose_reminders)
    await club.wait(50 * MINUTE + 1)
    await evening.move("in 3 hours")
    await land_late(club, lost, restarts)
    assert any("I'm here" in call.labels for call in evening.calls())
    await club.wait(MINUTE)
    (moved,) = evening.calls()
    assert "Moved to:" in moved.message.content
    assert await requests_in(club, HOUR) == 0


@with_and_without_a_restart
async def test_a_closed_lobby_stays_closed(club, backstage, restarts):
    await past_start_up(club)
    (host,) = await club.lobby("rikiki", 1)
    lost = backstage.lose_reply("PATCH", "/channels/", applied=False)
    await club.restart()
    await host.end()
    await land_late(club, lost, restarts)
    assert club.public()[0].doing("join")
    await club.wait(30)
    assert not club.public()[0].doing("join")


async def test_a_lobby_that_closed_before_a_restart_says_so_once_discord_is_back(club, backstage):
    await past_start_up(club)
    (host,) = await club.lobby("rikiki", 1)
    await club.restart()
    club.env.inject_error("PATCH", "/channels/*", status=503, times=4)
    await host.end()
    await club.restart()
    assert club.public()[0].doing("join")
    await club.wait(5 * MINUTE)
    assert not club.public()[0].doing("join")
    assert await requests_in(club, HOUR) == 0


@with_and_without_a_restart
@pytest.mark.parametrize("where", ["table", "dm"])
async def test_a_game_keeps_its_end(club, backstage, where, restarts):
    mover, others = await one_to_move(club)
    await mover.slash("me")
    await mover.press(
        next(one for one in mover.last.doing("hand_by") if "dm" in one["custom_id"]), mover.last
    )

    def shown():
        return club.table() if where == "table" else mover.dms()[-1]

    lost = backstage.lose_reply("PATCH", f"/messages/{shown().id}", applied=False)
    await club.restart()
    for person in (mover, *others):
        if not club.table().is_final:
            await person.end()
    await land_late(club, lost, restarts)
    assert not shown().is_final
    await club.wait(30)
    assert shown().is_final


@with_and_without_a_restart
async def test_a_ping_that_comes_after_the_end_is_deleted(club, backstage, restarts):
    mover, others = await one_to_move(club)
    lost = backstage.lose_reply("POST", "/channels/", applied=False)
    await club.wait(20)
    for person in (mover, *others):
        if not club.table().is_final:
            await person.end()
    await land_late(club, lost, restarts)
    await club.wait(30)
    assert club.pings() == []
