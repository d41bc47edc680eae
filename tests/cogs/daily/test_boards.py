"""What a server sees of the daily."""

from collections import Counter

import pytest

from bot.clock import DAY
from bot.text.numbers import signed
from cogs.daily.model.boards import streak
from tests.support.daily import board_on, daily_of, finish, open_daily, play_daily, sheet_on, step, total_on
from tests.support.league import manager, pick_channels, rows_in, wait_until, weekly_posts

# The simulator starts on Thursday 1 January 2026.
MONDAY = "2026-01-05"


def in_second_server(person):
    club = person.club
    guild = club.env.create_guild("Second")
    there = person.at(guild.create_text_channel("cards"))
    there.member = guild.add_member(person.user, nick=person.name)
    return there, club.person("Local", guild=guild, channel=there.channel)


async def board_for(person, game="rikiki"):
    await person.tap("Leaderboard", await play_daily(person, game))
    return board_on(person.last)


@pytest.mark.parametrize(("game", "sign"), [("rikiki", 1), ("raub", -1)])
async def test_a_result_stands_beside_the_others_and_the_week_adds_up_the_days(club, game, sign):
    people, points = [club.person() for _ in range(4)], Counter()
    for seeds in ([1, 2, 3, 3], [4, 5]):
        await club.wait(DAY)
        results = {
            one.name: await play_daily(one, game, seed) for one, seed in zip(people, seeds, strict=False)
        }
        merits = {name: sign * total_on(result) for name, result in results.items()}
        assert len(set(merits.values())) > 1
        for name, merit in merits.items():
            points[name] += 0.5 + sum((merit > other) + (merit == other) / 2 for other in merits.values())
        places = {name: 1 + sum(other > merit for other in merits.values()) for name, merit in merits.items()}

        north = people[0]
        assert "first in this server" in results["North"].text
        await north.tap("Refresh", results["North"])
        others = zip(*(sheet_on(result)["You"] for result in list(results.values())[1:]), strict=True)
        means = [sum(scores) / len(scores) for scores in others]
        assert sheet_on(daily_of(north))["Others"] == pytest.approx(means, abs=0.051)
        assert f"Place {places['North']} of {len(seeds)}" in daily_of(north).text
        await north.tap("Leaderboard", daily_of(north))
        assert board_on(north.last) == {name: (places[name], sign * merits[name]) for name in merits}
    await north.tap("This week", north.last)
    assert {name: score for name, (_, score) in board_on(north.last).items()} == points


async def test_an_attempt_reaches_another_servers_board_only_by_asking_there(club):
    north = club.person()
    there, local = in_second_server(north)
    total = total_on(await play_daily(north, seed=1))
    await there.slash("leaderboard")
    await there.tap("Daily", there.last)
    assert "Nobody is on this board" in there.last.text
    assert [*await board_for(local)] == ["Local"]
    assert total_on(await open_daily(there, game=None)) == total
    assert (await board_for(local))["North"][1] == total
    assert [*await board_for(north)] == ["North"]


async def test_the_day_is_the_servers_and_an_attempt_finished_too_late_does_not_count_there(club):
    boss = manager(club, "North")
    await boss.slash("setup", timezone="Auckland")
    there, _ = in_second_server(boss)
    await wait_until(club, "2026-01-01 23:50", "Pacific/Auckland")
    await open_daily(boss)
    begun = await step(boss)
    await club.wait(140 * 60)
    assert (await open_daily(there)).text == begun.text
    await finish(there)
    assert "Jan 2" in (await play_daily(boss)).text
    await boss.tap("Leaderboard", daily_of(boss))
    await boss.tap("This week", boss.last)
    assert board_on(boss.last) == {"North": (1, 1)}
    boss.reads_dms = True
    assert "Jan 2" in (await open_daily(boss)).text


async def test_share_posts_one_line_once_with_no_card_and_a_button_to_play(club):
    north, east = club.person("@everyone *N*"), club.person()
    result = await play_daily(north, seed=1)
    for _ in range(2):
        await north.tap("Share", result)
    (line,) = club.public()
    sheet = sheet_on(result)
    gains = [own - par for own, par in zip(sheet["You"], sheet["Par"], strict=True)]
    who, verdict, squares, key, invitation = line.text.splitlines()
    assert who.startswith("**@\u200beveryone \\*N\\*** played the daily Rikiki deals of Jan 1: ")
    assert verdict.startswith(f"That is {-gains[-1]:g} points worse than the strong computer")
    assert result.text.splitlines()[1] == f"### You missed par by {-gains[-1]:g} points"
    assert squares == "".join("🟩" if gain > 0 else "🟥" if gain else "🟨" for gain in gains[:-1])
    assert key == "-# A square for each deal: green is better, yellow the same, red worse."
    assert "you get the same cards" in invitation
    assert key in result.text
    assert "already shared" in north.last.text
    await east.tap("Play", line)
    assert "Your turn" in east.last.text
    assert club.public()[0].text == line.text


async def test_the_daily_is_played_anywhere_but_shared_only_where_games_are_allowed(club):
    games, boss = club.guild.create_text_channel("games"), manager(club)
    await boss.slash("setup")
    await boss.tap("Channels", boss.last)
    await pick_channels(boss, games)
    await boss.tap("Share", await play_daily(boss))
    assert f"only in <#{games.id}>" in boss.last.text
    await boss.at(games).tap("Share", await open_daily(boss.at(games)))
    await wait_until(club, f"{MONDAY} 09:00")
    assert (len(club.public()), len(club.public(games))) == (0, 2)


@pytest.mark.parametrize("is_restarted", [False, True])
async def test_a_week_of_dailies_alone_gets_a_weekly_post_that_names_the_best(club, is_restarted):
    north, east = club.person(), club.person()
    totals = {
        one.name: total_on(await play_daily(one, seed=seed)) for seed, one in enumerate([north, east], 1)
    }
    await open_daily(club.person())
    if is_restarted:
        await club.restart()
    await wait_until(club, f"{MONDAY} 09:00")
    (post,) = weekly_posts(club)
    assert f"**Daily Rikiki:** 🥇 {max(totals, key=totals.get)}\n" in post.text + "\n"
    loser = min((north, east), key=lambda one: totals[one.name])
    await loser.tap("Where I stand", post)
    assert "**Daily Rikiki:** 🥈 place 2 of 2 · 1 point\n-# Each daily" in loser.last.text
    await club.wait(14 * DAY)
    assert len(weekly_posts(club)) == 1


async def test_a_removed_servers_entries_and_reminder_are_purged(club):
    boss = manager(club)
    await play_daily(boss)
    await boss.slash("setup")
    await boss.tap("Daily reminder", boss.last)
    await boss.tap("Turn on", boss.last)
    assert {"daily_entries", "daily_reminders"} <= rows_in(club.settings.database).keys()
    club.env.backend.remove_guild(club.guild.id)
    await club.restart()
    await club.restart(downtime=31 * DAY)
    assert rows_in(club.settings.database).keys() == {"dailies", "daily_attempts"}


async def test_the_weekly_post_waits_for_sundays_last_attempt(club):
    with club.as_the_bot():
        await club.services.servers.change(club.guild.id, weekly_hour=0)
    north, east = club.person(), club.person()
    await play_daily(east, "raub")
    await wait_until(club, "2026-01-04 23:59")
    await open_daily(north)
    await wait_until(club, f"{MONDAY} 01:59")
    assert weekly_posts(club) == []
    await finish(north)
    await wait_until(club, f"{MONDAY} 02:00")
    (post,) = weekly_posts(club)
    assert "North" in post.text


@pytest.mark.parametrize(("game", "sign"), [("rikiki", 1), ("raub", -1)])
async def test_stats_count_the_dailies_that_are_on_this_servers_boards(club, game, sign):
    north, east, sheets = club.person(), club.person(), []
    for seed in range(1, 5):
        await club.wait(DAY)
        sheets.append(sheet_on(await play_daily(north, game, seed)))
    await club.wait(DAY)
    await play_daily(in_second_server(north)[0], game)
    await east.slash("stats", member=north.member)
    assert "4 days played" in east.last.text
    assert (
        f"Beat par on {sum(sign * one['You'][-1] > sign * one['Par'][-1] for one in sheets)} day"
        in east.last.text
    )
    assert (
        f"Best total: {signed(int(sign * max(sign * one['You'][-1] for one in sheets)))} point"
        in east.last.text
    )
    await east.slash("stats")
    assert "No finished games" in east.last.text


def test_a_streak_outlasts_the_days_that_are_kept_and_takes_days_in_any_order():
    assert streak({}, 100) == 1
    assert streak({98: 40, 99: 41}, 100) == 42
    assert streak({97: 40, 99: 1}, 100) == 2
    assert streak({97: 40, 98: 41, 99: 1}, 100) == 43
    assert streak({98: 1, 99: 42}, 100) == 43
