import re
from datetime import date, timedelta

import pytest

from bot.clock import DAY
from bot.engine.game import Tally
from bot.games.registry import GAMES
from bot.hooks import StatsSection
from bot.screens.game import results_of
from bot.screens.taps import parse_tap
from bot.store import games
from bot.text.language import translator
from tests.support.league import (
    SARAJEVO,
    Played,
    in_week,
    manager,
    medals_on,
    points_of,
    ratings_of,
    scores_on,
    seed,
    wait_until,
    weekly_posts,
)
from tests.support.past_games import upset


async def last_game(club):
    tap = parse_tap(club.table().doing("rematch")[0]["custom_id"])
    return await club.services.database.read(games.load, tap.target)


async def play_raub(club, people):
    """A ranked game, tap by tap. The places are worked out from the totals in its record."""
    await club.game("raub", people, start=11)
    await club.play(people)
    table = await last_game(club)
    totals = {seat.name: total for seat, total in zip(table.seats, table.match.totals, strict=True)}
    places = {name: 1 + sum(other < total for other in totals.values()) for name, total in totals.items()}
    return Played(0, "raub", club.env.now().timestamp(), places, ranked=True)


@pytest.mark.parametrize("change", [date(2026, 3, 29), date(2026, 10, 25)])
async def test_boards_and_posts_follow_the_weeks_of_sarajevo_across_a_change_of_the_clocks(club, change):
    boss, east, south = manager(club), club.person(), club.person()
    await boss.slash("setup", timezone="Europe/Sarajevo")
    monday, played = change + timedelta(1), []
    for day, time, people in [
        (-8, "20:00", [boss, east]),
        (-1, "23:55", [east, south]),
        (0, "00:05", [south, boss]),
    ]:
        await wait_until(club, f"{monday + timedelta(day)} {time}", SARAJEVO)
        played.append(await play_raub(club, people))
        assert ("are posted on" in club.table().text) == (len(played) == 1), (
            "the first game tells of the post"
        )

    await wait_until(club, f"{monday} 08:59", SARAJEVO)
    assert len(weekly_posts(club)) == 1
    await club.wait(60)
    assert len(weekly_posts(club)) == 2
    for period, weeks in [("this_week", 0), ("last_week", -1)]:
        await boss.slash("leaderboard", period=period)
        assert scores_on(boss.last) == points_of(in_week(played, monday + timedelta(weeks=weeks), SARAJEVO))
    await boss.choose("All time")
    assert scores_on(boss.last) == ratings_of(played)

    await club.wait(4 * 7 * 24 * 3600)
    weeks = [in_week(played, monday + timedelta(weeks=weeks), SARAJEVO) for weeks in (-2, -1, 0)]
    for post, (game,) in zip(weekly_posts(club), weeks, strict=True):
        assert medals_on(post) == game.places
        await boss.tap("Leaderboard", post)
        assert scores_on(boss.last) == points_of([game])


async def test_a_newcomers_first_game_against_the_computer_is_on_the_board_and_in_their_statistics(club):
    (north,) = await club.game("rikiki", 1, computers=2, max_cards=2)
    await club.play([north])
    await north.slash("leaderboard")
    assert north.last.first_line == "### Rikiki · This week"
    assert re.search(r"Against the computer\*\*\n1\.\s\*\*North\*\* \(you\) · \d\swin", north.last.text)

    await north.slash("stats")
    deals = (await last_game(club)).match.results
    exact = [(str(size), str(int(deal.bids[0] == deal.tricks[0]))) for size, deal in enumerate(deals, 1)]
    assert re.findall(r"(\d) cards?: \*\*\d+%\*\* \((\d) of 1\)", north.last.text) == exact
    assert "No rating yet" in north.last.text


async def test_last_week_stands_in_with_a_label_while_this_one_is_empty(club):
    north, east = club.person(), club.person()
    await north.slash("leaderboard")
    assert "No ranked games yet." in north.last.text
    seed(club, "2025-12-27", north, east)
    seed(club, "2025-12-30", north, east, ranked=False)
    await north.slash("leaderboard")
    assert "This week's board is still empty, so here is last week." in north.last.text
    assert scores_on(north.last) == {"North": 1, "East": 0}
    await north.choose("This week")
    assert scores_on(north.last) == {}


async def test_your_own_row_is_on_every_page_and_those_who_left_keep_their_names(club):
    people = [club.person(f"Sample {letter}") for letter in "ABCDEFGHIJKL"]
    for loser in people[1:]:
        seed(club, "2025-12-30", people[0], loser)
    club.guild.remove_member(people[1].member)
    last, first = people[-1], people[0]
    await last.slash("leaderboard")
    assert [*scores_on(last.last)] == [person.name for person in [*people[:8], last]]
    assert "🥈 **Sample L** (you) · 0\N{NO-BREAK SPACE}points" in last.last.text
    await first.slash("leaderboard")
    await first.tap("Next", first.last)
    assert scores_on(first.last) == {"Sample A": 11} | {person.name: 0 for person in people[8:]}


async def test_a_provisional_rating_ranks_below_every_settled_one(club):
    north, east, south, west = (club.person() for _ in range(4))
    for order in [(north, east), (east, north)] * 3 + [(south, west)]:
        seed(club, "2025-12-30", *order)
    await north.slash("leaderboard", period="all_time")
    ratings = scores_on(north.last)
    assert [*ratings] == ["East", "North", "South", "West"]
    assert max(ratings, key=ratings.get) == "South"
    assert "🥉 South · rating\N{NO-BREAK SPACE}1553?" in north.last.text
    assert "A rating with ? is provisional" in north.last.text


async def test_long_names_that_begin_alike_differ_on_the_board_and_in_the_post(club):
    people = [club.person(f"Alexander the {word}") for word in ("Great", "Small")]
    seed(club, "2025-12-30", *people)
    await club.restart(downtime=5 * DAY)
    await people[0].slash("leaderboard")
    assert (
        [*scores_on(people[0].last)] == [*medals_on(*weekly_posts(club))] == ["Alexan…Great", "Alexan…Small"]
    )


async def test_games_and_servers_are_kept_apart(club):
    north, east = club.person(), club.person()
    other = club.env.create_guild("Other")
    seed(club, "2025-12-29", north, east, game="rikiki")
    seed(club, "2025-12-30", east, north, game="raub")
    seed(club, "2025-12-31", north, east, guild=other, channel=other.create_text_channel("other"))
    await north.slash("leaderboard")
    assert scores_on(north.last) == {"East": 1, "North": 0}
    await north.tap("Rikiki", north.last)
    assert scores_on(north.last) == {"North": 1, "East": 0}


async def test_statistics_show_the_rating_streaks_and_the_record_against_you(club, monkeypatch):
    north, east = club.person(), club.person("**East** @everyone")
    played = [
        seed(club, "2025-12-30", *order) for order in [(east, north)] * 3 + [(north, east), (east, north)]
    ]
    await north.slash("stats", member=east.member)
    assert north.last.first_line == "### \\*\\*East\\*\\* @\u200beveryone · Raub"
    for line in [
        f"Rating: **{ratings_of(played)[east.name]}**\n-# Provisional: it settles after 1 more ranked game.",
        "5 games · 4 wins",
        "Wins in a row: 1 now, 3 at best",
        "you finished ahead in 1, behind in 4 and level in 0",
    ]:
        assert line in north.last.text
    await north.tap("Rating chart", north.last)
    assert [file.filename for file in north.last.message.attachments] == ["ratings.png"]

    played.append(seed(club, "2025-12-31", east, north))
    upset(monkeypatch, club.services.workers.background, failures=1)
    await north.slash("stats")
    assert f"Rating: **{ratings_of(played)['North']}**\n" in north.last.text
    assert "Provisional" not in north.last.text
    await north.tap("Rating chart", north.last)
    assert "could not be drawn" in north.last.text


async def test_statistics_have_a_page_for_each_game_and_for_what_other_features_add(club):
    north, east = club.person(), club.person("East/West")

    async def section(request, user_id):
        return StatsSection("sample", "Sample", ["Seven things"]) if user_id == east.id else None

    club.services.hooks.stats_sections.append(section)
    await north.slash("stats")
    assert "No finished games" in north.last.text
    await north.slash("stats", member=east.member)
    assert (north.last.text, north.last.labels) == ("### East/West · Sample\nSeven things", [])
    for game in ("raub", "rikiki", "rikiki"):
        seed(club, "2025-12-30", east, game=game)
    await north.slash("stats", member=east.member)
    assert north.last.first_line == "### East/West · Rikiki"
    for label, line in [
        ("Raub", "1 game · 1 win"),
        ("Sample", "Seven things"),
        ("Rikiki", "2 games · 2 wins"),
    ]:
        await north.tap(label, north.last)
        assert north.last.first_line == f"### East/West · {label}"
        assert line in north.last.text.splitlines()


def test_many_sizes_of_hand_share_lines_and_their_bids_add_up():
    tallies = {f"exact/{size}": Tally(size % 2, 2) for size in range(1, 8)}
    assert results_of(GAMES["rikiki"]).statistics(translator(), tallies)[1:] == [
        *(f"{size}–{size + 1} cards: **25%** (1 of 4)" for size in (1, 3, 5)),
        "7 cards: **50%** (1 of 2)",
    ]


async def test_whoever_leaves_ranks_last_and_a_game_ended_early_counts_for_nobody(club):
    north, east, south = await club.game("rikiki", 3, max_cards=5)
    for person in (north, east, south):
        await person.leave()
    await north.slash("leaderboard", game="rikiki", period="all_time")
    assert scores_on(north.last) == {}

    await club.game("rikiki", [north, east], computers=1, max_cards=5)
    await club.play([north, east], until=lambda: club.services.tables.all()[0].match.deal_number == 3)
    await east.leave()
    await north.look()
    await north.press(north.panel.doing("take_win")[0], north.panel)
    await east.slash("leaderboard")
    assert scores_on(east.last) == {"North": 1, "East": 0}
