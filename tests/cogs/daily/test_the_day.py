"""When a person's day begins and ends."""

import json

import pytest

from bot.clock import HOUR, MINUTE
from cogs.daily.store import attempts as store
from tests.cogs.daily.test_boards import in_second_server
from tests.cogs.me.test_my_data import export
from tests.support.daily import daily_of, finish, open_daily, play_daily, step
from tests.support.league import manager, wait_until
from tests.support.zones import live_in

DENVER = "America/Denver"


async def in_denver(club):
    boss = manager(club, "North")
    await boss.slash("setup", timezone="Denver")
    return boss


async def played_by_dm(person):
    person.reads_dms = True
    result = await play_daily(person)
    person.reads_dms = False
    return result


@pytest.mark.parametrize("game", ["rikiki", None])
async def test_a_daily_begun_before_midnight_is_finished_after_it_for_its_own_day(club, game):
    north = club.person()
    await play_daily(north)
    await wait_until(club, "2026-01-02 23:58")
    await open_daily(north)
    await club.wait(3 * MINUTE)
    assert "⚠️" not in (await step(north)).text
    await club.wait(HOUR + 58 * MINUTE)
    assert "yesterday's daily" in (await open_daily(north, game)).text
    result = (await finish(north))[-1]
    assert all(words in result.text for words in ("Jan 2", "Streak: 2 days", "first in this server"))
    await north.tap("Rikiki", result)
    assert "yesterday" not in daily_of(north).text
    assert "Streak: 3 days" in (await finish(north))[-1].text


async def test_a_dms_day_is_that_of_the_server_of_the_last_daily_even_weeks_later(club):
    north = await in_denver(club)
    for day, play in enumerate([play_daily, play_daily, played_by_dm, play_daily], 2):
        await wait_until(club, f"2026-01-0{day} 19:00", DENVER)
        assert f"Streak: {day - 1} day" in (await play(north)).text
    assert json.loads((await export(north))[1])["last_daily_server_id"] == str(club.guild.id)
    late = 6 + store.DAYS_KEPT
    await wait_until(club, f"2026-01-{late} 19:00", DENVER)
    for _ in range(2):
        assert f"Jan {late}" in (await played_by_dm(north)).text


async def test_a_dms_day_follows_the_latest_of_tables_and_dailies(club):
    north = await in_denver(club)
    in_utc, _ = in_second_server(north)
    await wait_until(club, "2026-01-02 19:00", DENVER)
    assert "Jan 3" in (await played_by_dm(north)).text
    await club.game("raub", [north], computers=2)
    assert "Jan 2" in (await played_by_dm(north)).text
    await club.play([north])
    assert "Jan 2" in (await played_by_dm(north)).text
    await club.wait(MINUTE)
    await open_daily(in_utc)
    assert "Jan 3" in (await played_by_dm(north)).text


async def test_a_persons_own_zone_sets_the_day_in_a_dm_but_not_in_a_server(club):
    north = club.person()
    await live_in(north, "Denver")
    await wait_until(club, "2026-01-02 19:00", DENVER)
    assert "Jan 3" in (await play_daily(north)).text
    assert "Jan 2" in (await played_by_dm(north)).text
