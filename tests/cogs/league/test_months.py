import pytest

from bot.clock import WEEK
from bot.screens.taps import Tap
from tests.support.league import SARAJEVO, manager, scores_on, seed, void_latest, wait_until, weekly_posts
from tests.support.past_games import tap_id


@pytest.fixture
def pair(club):
    return manager(club, "North"), club.person()


def crowns(post):
    """The lines that name champions."""
    return [line for line in post.text.splitlines() if line.startswith(("👑", "Raub:", "Rikiki:"))]


async def test_the_board_steps_back_through_the_weeks_and_months_that_have_results(club, pair):
    north, east = pair
    for day, order in [("2025-10-07", pair), ("2025-12-02", pair), ("2025-12-23", (east, north))]:
        seed(club, day, *order)
    seed(club, "2025-11-04", north, east, game="rikiki")
    await north.slash("leaderboard", game="raub", period="this_month")
    for label, heading, points in [
        ("Last month", "December 2025", (1, 1)),
        ("Earlier", "October 2025", (1, 0)),
        ("Last month", "December 2025", (1, 1)),
        ("This week", "Dec 29, 2025 – Jan 4, 2026", ()),
        ("Last week", "Dec 22 – 28, 2025", (0, 1)),
        ("Earlier", "Dec 1 – 7, 2025", (1, 0)),
        ("Earlier", "Oct 6 – 12, 2025", (1, 0)),
        ("Later", "Dec 1 – 7, 2025", (1, 0)),
        ("Rikiki", "Dec 1 – 7, 2025", ()),
        ("Earlier", "Nov 3 – 9, 2025", (1, 0)),
    ]:
        ways = {one.get("description"): one["label"] for one in north.last.selects[0]["options"]}
        await (north.tap(label, north.last) if label == "Rikiki" else north.choose(ways.get(label, label)))
        assert heading in north.last.text
        assert scores_on(north.last) == dict(zip(("North", "East"), points, strict=False))
    assert "Earlier" not in [one.get("description") for one in north.last.selects[0]["options"]]


@pytest.mark.parametrize(
    "tap",
    [
        Tap("board", choice="raub/last_week/period"),
        Tap("board", choice="raub//game"),
        Tap("board", choice="raub/month0/step"),
        Tap("weekly_board", number=999_999_999),
        Tap("monthly_board"),
    ],
    ids=str,
)
async def test_an_old_or_odd_button_still_opens_a_board(club, tap):
    north = club.person()
    await tap_id(north, tap)
    assert any("No ranked games" in screen.text for screen in [*north.private(), *club.public()])


async def test_the_first_post_after_a_month_crowns_each_games_champion_by_the_servers_midnight(club, pair):
    north, east = pair
    await north.slash("setup", timezone="Sarajevo")
    seed(club, "2026-01-20", north, east)
    seed(club, "2026-01-21", north, east, game="rikiki", places=(1, 1))
    for _ in range(2):
        seed(club, "2026-01-31 23:30", east, north)
    seed(club, "2026-02-04", east, north)
    await club.restart()
    for monday in ("01-26", "02-02", "02-09"):
        await wait_until(club, f"2026-{monday} 09:00", SARAJEVO)
        await club.restart()
    before, first, second = weekly_posts(club)
    assert crowns(before) == crowns(second) == []
    assert crowns(first) == [
        "👑 **Champions of January 2026**",
        "Raub: North",
        "Rikiki: North and East",
    ]
    await east.tap("January 2026", first)
    assert east.last.first_line == "### Rikiki · Last month"
    await east.slash("stats")
    assert "Raub" in east.last.first_line
    assert "👑" not in east.last.text
    await east.tap("Rikiki", east.last)
    assert "Rikiki\n👑 Champion of the month: Jan 2026" in east.last.text


async def test_a_crown_waits_for_the_next_post_however_long_the_server_is_quiet(club, pair):
    north, east = pair
    seed(club, "2026-01-07", north, east)
    seed(club, "2026-02-25", east, north)
    await club.restart()
    await wait_until(club, "2026-03-02 09:00")
    _, post = weekly_posts(club)
    assert crowns(post)[::2] == [f"👑 **Champion of {month} 2026**" for month in ("January", "February")]
    assert crowns(post)[1::2] == ["Raub: North", "Raub: East"]


async def test_titles_need_no_post_come_only_once_the_month_is_over_and_follow_a_void(club, pair):
    north, east = pair
    await north.slash("setup")
    await north.tap("Weekly post", north.last)
    await north.tap("Turn off", north.last)
    for day, order in [
        ("2025-12-30", pair),
        ("2026-01-02", (east, north)),
        ("2026-01-03", pair),
        ("2026-01-04", pair),
    ]:
        seed(club, day, *order)
    await club.wait(WEEK)
    await north.slash("stats")
    assert "Champion of the month: Dec 2025\n" in north.last.text
    await club.wait(4 * WEEK)
    await north.slash("stats")
    assert "Champion of the month: Jan 2026, Dec 2025\n" in north.last.text
    for _ in range(2):
        await void_latest(north)
    for person, month in [(north, "Dec 2025"), (east, "Jan 2026")]:
        await person.slash("stats")
        assert f"Champion of the month: {month}\n" in person.last.text
