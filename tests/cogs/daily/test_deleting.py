"""What deleting one's data does to the daily."""

import json

import pytest

from bot.clock import DAY
from bot.store import people
from cogs.daily.store import attempts as store
from tests.cogs.me.test_my_data import delete, export
from tests.support.daily import board_on, daily_of, finish, open_daily, play_daily, sheet_on
from tests.support.league import bytes_on_disk, rows_in


async def seen_by(person):
    result = await open_daily(person)
    await person.tap("Leaderboard", result)
    today = board_on(person.last)
    await person.tap("This week", person.last)
    return sheet_on(result), today, board_on(person.last)


async def test_a_deleted_persons_scores_stay_as_a_former_players_and_nobody_elses_move(club):
    north, east, gone = club.person(), club.person(), club.person("Quillon")
    for seeds in ([1, 2, 2], [3, 4, 5]):
        await club.wait(DAY)
        for person, seed in zip([north, east, gone], seeds, strict=True):
            await play_daily(person, seed=seed)
    sheet, *boards = await seen_by(north)
    await delete(gone)
    for board in boards:
        board["Former player"] = board.pop("Quillon")
    assert await seen_by(north) == (sheet, *boards)
    traces = [b"Quillon", gone.id.to_bytes(8), str(gone.id).encode()]
    assert not any(trace in bytes_on_disk(club.settings.database) for trace in traces)

    club.env.backend.remove_guild(club.guild.id)
    await club.restart()
    await club.restart(downtime=31 * DAY)
    assert not {"daily_former_entries", "daily_last_servers"} & rows_in(club.settings.database).keys()


@pytest.mark.parametrize("is_finished", [False, True])
async def test_deleting_buys_no_second_attempt_and_what_tells_so_goes_with_the_day(club, is_finished):
    north, east = club.person(), club.person()
    await open_daily(north)
    if is_finished:
        await finish(north)
    for _ in range(2):
        await delete(north)
        await north.slash("daily", game="rikiki")
        assert "one attempt a day" in north.last.text
    exported = json.loads((await export(north))[1])["dailies"]
    assert exported == [{"day": "2026-01-01", "game": "rikiki", "deleted": True}]
    await open_daily(north, "raub")
    assert "Daily Raub" in daily_of(north).text
    assert "Your turn" in (await open_daily(east)).text
    await club.wait(DAY)
    assert "Streak: 1 day" in (await play_daily(north)).text
    await club.wait(2 * DAY)
    await open_daily(east)
    assert "daily_used_attempts" not in rows_in(club.settings.database)


async def test_a_restore_finds_a_person_of_whom_only_the_last_server_is_left(club):
    north, east = club.person(), club.person()
    await open_daily(north)
    await club.wait(store.DAYS_KEPT * DAY)
    await open_daily(east)
    assert rows_in(club.settings.database)["daily_attempts"] == 1
    assert north.id in await club.services.database.read(people.everyone)
