"""Shards that drop, and a machine's clock that jumps."""

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.tables.table import Author
from tests.support.backstage import Backstage
from tests.support.club import open_club
from tests.support.faults import one_to_move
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
