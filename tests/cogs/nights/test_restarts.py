import itertools
import math

import pytest

from bot.store.database import StoreUnavailable
from cogs.nights.store import nights as stored
from tests.support.nights import DAY, HOUR, MINUTE


async def play_a_night(club, evening, between, people, rounds):
    """`between` runs after each stage."""
    await evening.plan(rounds=rounds, weekly=True)
    night = evening.message
    await between()
    await evening.all_tap("I'm in", [evening.newcomer() for _ in range(people)])
    await club.wait(55 * MINUTE)
    await between()
    await club.wait(5 * MINUTE)
    await between()
    await evening.all_tap("I'm here")
    for _ in range(rounds):
        await between()
        assert evening.seats() == {one.id: 1 for one in evening.people}
        for table in evening.tables():
            await evening.finish([table])
            await between()
        await club.wait(MINUTE)
    await between()

    assert evening.pings == {one.id: 2 for one in evening.people}
    assert len(club.channel.threads) == math.ceil(people / 4)
    for thread in club.channel.threads:
        assert [bool(call.message.mentions) for call in evening.calls(thread)] == [True, False] * rounds
    over, following = evening.messages()
    assert over.id == night.id
    assert over.message.attachments
    assert len(evening.points(over)) == min(people, 6)
    assert "I'm in" in following.labels
    assert len(evening.calls()) == 1


async def test_a_night_goes_on_after_a_restart_at_every_stage(club, evening):
    await play_a_night(club, evening, club.restart, people=7, rounds=2)


async def test_a_night_goes_on_when_the_bot_dies_before_each_of_its_own_writes(club, evening, monkeypatch):
    """Each change is lost once, after whatever Discord was asked for, and then the bot restarts."""
    save, seen, is_dead = stored.save, set(), False

    async def dying(db, night, following):
        nonlocal is_dead
        progress = (night.id, night.stage, night.rounds, night.calls, night.is_end_shown)
        is_first_post = night.message_id and not night.entrants and night.id not in {one[0] for one in seen}
        is_a_tap = not (night.calls or night.rounds or is_first_post)
        if is_dead or not (is_a_tap or progress in seen):
            seen.update([] if is_dead else [progress])
            is_dead = True
            raise StoreUnavailable("dead")
        await save(db, night, following)

    restarts = itertools.count()

    async def revive():
        nonlocal is_dead
        while is_dead:
            is_dead = False
            next(restarts)
            await club.restart()

    monkeypatch.setattr(stored, "save", dying)
    await play_a_night(club, evening, revive, people=3, rounds=1)
    assert next(restarts) > 20


@pytest.mark.parametrize("path", ["/threads", "/messages"])
@pytest.mark.parametrize("applied", [True, False])
async def test_a_lost_reply_makes_no_second_thread_or_ping(club, evening, backstage, path, applied):
    await evening.plan(3)
    await club.wait(HOUR)
    lost = backstage.lose_reply("POST", path, applied=applied)
    await evening.all_tap("I'm here")
    await club.wait(MINUTE)
    assert lost
    (thread,) = club.channel.threads
    assert len(evening.calls(thread)) == 1
    assert len(evening.seats()) == 3


async def test_a_night_that_the_bot_slept_into_starts_late_with_its_five_minutes(club, evening):
    await evening.plan(3)
    await club.restart(downtime=HOUR + 20 * MINUTE)
    assert evening.pings == {one.id: 1 for one in evening.people}
    await club.wait(4 * MINUTE)
    await club.restart(downtime=10 * MINUTE)
    await evening.all_tap("I'm here", evening.people[:2])
    assert evening.tables() == []
    await club.wait(90)
    assert len(evening.seats()) == 2


async def test_a_night_that_the_bot_slept_through_says_so_and_the_next_is_planned(club, evening):
    await evening.plan(3, weekly=True)
    await club.restart(downtime=15 * DAY)
    missed, following = evening.messages()
    assert "missed" in missed.text
    assert "I'm in" in following.labels
    assert not evening.pings


async def test_a_round_does_not_run_out_while_nobody_can_tap(club, evening, backstage):
    await evening.begin(3)
    backstage.set_gateway(is_up=False)
    await club.wait(20 * MINUTE)
    backstage.set_gateway(is_up=True)
    await club.wait(MINUTE)
    assert "Round ends:" in evening.message.text


async def test_after_a_long_outage_no_new_round_wakes_people_up(club, evening):
    await evening.begin(3)
    await club.restart(downtime=6 * HOUR)
    await evening.finish()
    await club.wait(5 * MINUTE)
    assert "🏆" in evening.message.first_line
    assert len(club.channel.threads) == 1
