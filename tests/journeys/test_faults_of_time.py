"""Shards that drop, a machine's clock that is wrong, and a machine that sleeps."""

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.tables.table import Author
from tests.support.backstage import Backstage
from tests.support.club import open_club
from tests.support.daily import daily_of, open_daily, step
from tests.support.faults import one_to_move
from tests.support.league import rows_in, seed, weekly_posts
from tests.support.phases import choose_dms, moves_made, stored

JUMPS = pytest.mark.parametrize("jump", [-DAY, -HOUR, HOUR, 2 * DAY])


def timeouts(club, channel=None):
    return sum(deal.count(Author.CLOCK) for deal in stored(club, channel).authors)


@pytest.mark.parametrize(("dropped", "stopped"), [(1, {1}), (2, {2}), (0, {0, 2})])
async def test_a_shard_stops_only_the_clocks_of_those_who_tap_through_it(
    tmp_path, seeded, shared_workers, monkeypatch, dropped, stopped
):
    async with open_club(tmp_path / "adut.db", shards=3) as club:
        backstage, channels = Backstage(club.env, monkeypatch), []
        for shard in range(3):
            guild = club.env.create_guild(shard_id=shard)
            channels.append(guild.create_text_channel("cards"))
            people = [club.person(guild=guild, channel=channels[-1], name=name) for name in ("A", "B", "C")]
            if shard == 2:
                await choose_dms(people[1])
            await club.game("rikiki", people)
        await club.wait(60)
        backstage.set_gateway(is_up=False, shard=dropped)
        await club.wait(60)
        assert {shard for shard in range(3) if not timeouts(club, channels[shard])} == stopped
        backstage.set_gateway(is_up=True, shard=dropped)
        await club.wait(60)
        assert not any(timeouts(club, channels[shard]) for shard in stopped)
        await club.wait(35)
        assert all(timeouts(club, channel) for channel in channels)


@JUMPS
async def test_a_jump_of_the_clock_locks_nobody_out_and_the_screens_keep_up(club, backstage, jump):
    mover, others = await one_to_move(club, series="down")
    await mover.look()
    backstage.set_machine_clock(jump)
    moves, seen = moves_made(club), others[0].panel.text
    await mover.move()
    await club.wait(2)
    assert moves_made(club) == moves + 1
    assert others[0].panel.text != seen


@JUMPS
async def test_a_jump_of_the_clock_is_charged_to_no_turn_and_stops_none(club, backstage, jump):
    first, *_ = await club.game("rikiki", 3)
    await club.wait(5)
    backstage.set_machine_clock(jump)
    await first.move()
    await club.wait(80)
    assert not timeouts(club)
    await club.wait(15)
    assert timeouts(club)


@JUMPS
@pytest.mark.parametrize("is_down", [False, True])
async def test_a_jump_around_a_restart_leaves_a_slow_turn_its_time(club, backstage, jump, is_down):
    await one_to_move(club, clock="slow")
    allowed = stored(club).deadline - stored(club).since
    if not is_down:
        backstage.set_machine_clock(jump)
    await club.restart(meanwhile=lambda: backstage.set_machine_clock(jump * is_down))
    await club.wait(allowed - 10 * MINUTE)
    assert not timeouts(club)
    await club.wait(11 * MINUTE)
    assert timeouts(club)


async def test_a_clock_a_month_ahead_deletes_no_daily_and_misses_no_night(club, backstage, evening):
    north = club.person()
    await open_daily(north)
    await evening.plan(1)
    backstage.set_machine_clock(30 * DAY)
    await open_daily(club.person(), "raub")
    await club.restart()
    backstage.set_machine_clock(-30 * DAY)
    before = daily_of(north)
    assert (await step(north)).text != before.text
    assert "missed" not in evening.message.text
    await club.wait(HOUR)
    assert "I'm here" in evening.message.labels


async def test_a_clock_that_jumps_ahead_between_taps_misses_no_night(club, backstage, evening):
    await evening.plan(1)
    backstage.set_machine_clock(30 * DAY)
    await club.wait(HOUR)
    assert "I'm here" in evening.message.labels


async def test_a_clock_ahead_settles_no_week_and_no_month_and_removes_no_night(club, backstage, evening):
    seed(club, f"{club.env.now():%F %H:%M}", club.person(), club.person())
    await evening.plan()
    await club.wait(2 * HOUR)
    await club.restart()
    before = rows_in(club.settings.database)
    await club.restart(meanwhile=lambda: backstage.set_machine_clock(60 * DAY))
    await club.wait(MINUTE)
    assert rows_in(club.settings.database) == before
    assert not weekly_posts(club)


@pytest.mark.parametrize(("at_removal", "afterwards"), [(0, 40 * DAY), (-40 * DAY, 40 * DAY)])
async def test_a_wrong_clock_does_not_hasten_a_servers_purge(club, backstage, at_removal, afterwards):
    seed(club, "2025-12-23", club.person(), club.person())
    backstage.set_machine_clock(at_removal)
    backstage.remove_bot(club.guild)
    await club.restart()
    await club.restart(meanwhile=lambda: backstage.set_machine_clock(afterwards))
    await club.wait(29 * DAY)
    assert rows_in(club.settings.database)["games"] == 1
    await club.wait(DAY + MINUTE)
    assert "games" not in rows_in(club.settings.database)


async def sleep_for(club, backstage, seconds):
    """Every clock goes on, and no timer fires until the machine wakes."""
    backstage.let_time_pass(seconds)
    await club.wait(1)


@pytest.mark.parametrize("open_table", ["game", "lobby"])
async def test_a_sleeping_machine_closes_no_table_and_the_wait_goes_on_afterwards(
    club, backstage, open_table
):
    await getattr(club, open_table)("rikiki", 1, computers=2)
    table = stored(club)
    await sleep_for(club, backstage, 8 * HOUR)
    assert club.services.tables.find(table.id)
    await club.wait(table.deadline - table.since)
    assert not club.services.tables.find(table.id)


async def test_a_sleeping_machine_costs_no_turn_and_no_vote(club, backstage):
    mover, _ = await one_to_move(club)
    await mover.end()
    assert stored(club).vote_lapses_at
    await sleep_for(club, backstage, 8 * HOUR)
    assert not timeouts(club)
    assert stored(club).vote_lapses_at
    await club.wait(95)
    assert timeouts(club)


async def test_a_sleep_during_a_nights_round_is_given_back_to_it_and_to_its_turns(club, backstage, evening):
    await evening.begin(3)
    (before,) = club.nights()
    await sleep_for(club, backstage, 20 * MINUTE)
    (after,) = club.nights()
    assert after.deadline - before.deadline >= 20 * MINUTE
    (table,) = evening.tables()
    assert not timeouts(club, evening.thread_of(table))


async def test_a_block_of_the_address_costs_nobody_a_turn(club, backstage):
    mover, _ = await one_to_move(club, clock="fast")
    timers = club.services.timers
    await club.wait(25)
    club.env.inject_error("POST", "/interactions/*", status=429)
    backstage.tap(mover, mover.panel.enabled("refresh")[0], mover.panel)
    await club.wait(1)
    with club.as_the_bot():
        await timers.release()  # The gateway's return does not end a block.
    assert timers.is_cut_off(club.guild.id)  # Card nights wait too.
    assert not timers.has_outage
    await club.wait(MINUTE + 25)
    assert not timeouts(club)
    await club.wait(10)
    assert timeouts(club) == 1


async def test_a_step_that_is_due_as_soon_as_it_is_planned_is_no_outage(club):
    leaver, *_ = await club.game("ninety-nine", 3)
    deadline = stored(club).deadline
    await club.wait(60)
    await leaver.leave()
    assert moves_made(club) == 1
    assert stored(club).deadline == deadline
