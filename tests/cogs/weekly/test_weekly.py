import itertools

import discord
import pytest

from bot.calendar import Week
from bot.clock import DAY, HOUR, WEEK
from bot.screens.layout import small
from bot.screens.taps import Tap
from bot.services.alarm import GAP_SECONDS, LONGEST_RETRY_SECONDS
from bot.store.rankings import ROWS_A_PAGE
from bot.text.dates import span_in_words
from bot.text.language import translator
from tests.support.faults import losing_replies
from tests.support.league import (
    manager,
    medals_on,
    moment,
    pick_channels,
    scores_on,
    seed,
    wait_until,
    weekly_posts,
)
from tests.support.past_games import tap_id, upset

# The simulator starts on Thursday 1 January 2026.
THIS_WEEK, MONDAY = "2025-12-30", "2026-01-05"


@pytest.fixture
def pair(club):
    return manager(club, "North"), club.person()


def posts_tried(club):
    return sum(call.method == "POST" and call.path.endswith("/messages") for call in club.env.http_requests)


async def test_the_post_has_the_winners_one_podium_and_one_highlight_and_pings_nobody(club, pair):
    north, east = pair
    south = club.person("@everyone <@1>")
    seed(club, "2025-12-23", north, east)
    seed(club, THIS_WEEK, east, south, north)
    seed(club, THIS_WEEK, north, game="rikiki")
    await club.restart()
    await wait_until(club, f"{MONDAY} 09:00")
    _, post = weekly_posts(club)
    assert post.text.replace("\N{NO-BREAK SPACE}", " ").replace("\u200b", "").splitlines() == [
        "### 🏆 The week's winners",
        "-# Dec 29, 2025 – Jan 4, 2026 · 2 games",
        "**Raub:** 🥇 East",
        "-# 🥈 @everyone \\<@1\\> · 🥉 North",
        "**Rikiki against the computer:** 🥇 North",
        "📈 East climbs 1 place in Raub.",
    ]
    assert [file.filename for file in post.message.attachments] == ["podium.png"]
    assert (post.message.mentions, post.message.mention_everyone) == ([], False)
    await east.tap("Leaderboard", post)
    assert "Last week" in east.last.first_line
    await club.wait(9 * WEEK)
    await east.tap("Leaderboard", post)
    assert "Dec 29, 2025 – Jan 4, 2026" in east.last.text
    await east.tap("Raub", east.last)
    assert scores_on(east.last)["East"] == 2


async def test_each_reader_sees_where_they_stand_in_private(club, pair):
    north, east = pair
    south, west = club.person(), club.person()
    seed(club, THIS_WEEK, east, south, north, places=(1, 2, 2))
    seed(club, THIS_WEEK, north, game="rikiki")
    seed(club, "2026-01-05 01:00", north, west)
    await club.restart(downtime=5 * DAY)
    (post,) = weekly_posts(club)
    assert "South and North" in post.text or "North and South" in post.text
    for reader, lines in [
        (east, ["**Raub:** 🥇 place 1 of 3 · 2 points"]),
        (north, ["**Raub:** 🥈 place 2 of 3 · ½ point", "**Against the computer:** 1 game · 1 win"]),
        (west, ["You are on none of that week's boards."]),
    ]:
        await reader.tap("Where I stand", post)
        assert reader.last.is_private
        assert set(lines) <= set(reader.last.text.splitlines())
    for number in (0, 999_999_999):
        await tap_id(east, Tap("weekly_own", number=number))
        assert any("none of that week" in one.text for one in [*east.private(), *club.public()])


async def test_losing_to_the_computer_wins_nothing(club, pair):
    seed(club, THIS_WEEK, pair[0], places=[3], game="rikiki")
    await club.restart(downtime=5 * DAY)
    (post,) = weekly_posts(club)
    assert "Nobody won a ranked game, or beat the computer." in post.text
    assert ("🥇" in post.text, post.message.attachments) == (False, [])


@pytest.mark.parametrize("beats_the_computer", [False, True])
async def test_a_game_that_everybody_left_gives_no_medal_and_no_climb(club, pair, beats_the_computer):
    seed(club, "2025-12-23", *pair)
    seed(club, THIS_WEEK, *pair, places=(1, 1), all_left=True)
    if beats_the_computer:
        seed(club, THIS_WEEK, pair[1])
    await club.restart(downtime=5 * DAY)
    (post,) = weekly_posts(club)
    assert medals_on(post) == ({"East": 1} if beats_the_computer else {})
    assert ("Raub against the computer" if beats_the_computer else "Nobody won") in post.text
    assert "climbs" not in post.text


async def test_a_week_of_games_too_short_to_rank_gets_no_post_and_the_boards_say_why(club, pair):
    north, _ = await club.game("rikiki", list(pair), computers=1, max_cards=3)
    await club.play(list(pair))
    assert "Mondays" not in club.table().text
    for command in ("leaderboard", "stats"):
        await north.slash(command)
        assert "too short to rank" in north.last.text
    await club.wait(2 * WEEK)
    assert weekly_posts(club) == []


async def test_it_goes_where_most_games_were_played_in_their_language_and_a_thread_counts_for_its_parent(
    club, pair
):
    other = club.guild.create_text_channel("other")
    for _ in range(2):
        seed(club, THIS_WEEK, *pair)
    for name in "abc":
        seed(
            club, THIS_WEEK, *pair, channel=club.guild.create_text_channel(name), parent=other, language="hu"
        )
    await club.restart(downtime=5 * DAY)
    assert weekly_posts(club) == []
    (post,) = weekly_posts(club, other)
    assert small(span_in_words(translator("hu"), Week.at(moment(THIS_WEEK)))) in post.text


async def test_games_in_a_forum_get_their_post_in_its_busiest_thread(club, pair):
    forum = club.guild.create_forum_channel("tables")
    quiet, busy = (club.guild.create_text_channel(name) for name in ("quiet", "busy"))
    for thread in (busy, busy, quiet):
        seed(club, THIS_WEEK, *pair, channel=thread, parent=forum)
    await club.restart(downtime=5 * DAY)
    assert [len(weekly_posts(club, place)) for place in (forum, quiet, busy)] == [0, 0, 1]


async def test_after_downtime_only_the_latest_missed_week_is_posted_and_only_once(club, pair):
    north, east = pair
    seed(club, THIS_WEEK, north, east)
    seed(club, "2026-01-07", east, north)
    await club.restart(downtime=4 * WEEK)
    await club.restart()
    await club.wait(3 * WEEK)
    assert [medals_on(post) for post in weekly_posts(club)] == [{"East": 1, "North": 2}]


async def test_a_changed_hour_or_zone_neither_repeats_a_post_nor_loses_one(club, pair):
    north, _ = pair
    seed(club, THIS_WEEK, *pair)
    await club.restart()
    await wait_until(club, f"{MONDAY} 08:00")
    await north.slash("setup")
    await north.tap("Weekly post", north.last)
    await north.choose("Mondays at 06:00")
    assert len(weekly_posts(club)) == 1
    await north.choose("Mondays at 20:00")
    await north.slash("setup", timezone="Honolulu")
    await club.wait(2 * WEEK)
    assert len(weekly_posts(club)) == 1


async def test_a_week_that_passes_with_the_post_off_is_never_posted(club, pair):
    north, east = pair
    seed(club, THIS_WEEK, north, east)
    seed(club, "2026-01-06", east, north)
    for switch in ("Turn off", "Turn on"):
        await north.slash("setup")
        await north.tap("Weekly post", north.last)
        await north.tap(switch, north.last)
        await club.wait(WEEK)
    assert [medals_on(post) for post in weekly_posts(club)] == [{"East": 1, "North": 2}]


@pytest.mark.parametrize("arrived", [True, False])
@pytest.mark.parametrize("crash", [True, False])
async def test_a_post_whose_fate_is_unknown_is_looked_for_before_it_is_sent_again(club, pair, arrived, crash):
    seed(club, THIS_WEEK, *pair)
    await club.restart()
    with losing_replies(club, arrived):
        await wait_until(club, f"{MONDAY} 09:00")
    assert len(weekly_posts(club)) == arrived
    for _ in range(110 if crash and arrived else 1):
        await pair[0].member.send(club.channel, "chat")
    await (club.restart(downtime=2 * DAY) if crash else club.wait(LONGEST_RETRY_SECONDS))
    assert len(weekly_posts(club)) == 1


async def test_a_closed_channel_is_reported_in_setup_and_the_post_follows_a_new_choice(club, pair):
    north, _ = pair
    shut = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    closed = club.guild.create_text_channel("closed", overwrites=shut)
    seed(club, THIS_WEEK, *pair, channel=closed)
    await club.restart(downtime=5 * DAY)
    assert posts_tried(club) == 0
    await north.slash("setup")
    assert f"could not go to <#{closed.id}>" in north.last.text
    assert "**Send Messages**" in north.last.text
    await north.tap("Weekly post", north.last)
    await pick_channels(north, club.channel)
    assert len(weekly_posts(club)) == 1
    await north.slash("setup")
    assert "⚠️" not in north.last.text


async def test_a_channel_that_discord_refuses_is_tried_once_for_each_week(club, pair):
    seed(club, THIS_WEEK, *pair)
    seed(club, "2026-01-09", *pair)
    club.env.inject_error("POST", "/channels/*/messages", status=404, code=10003, times=1)
    await club.restart(downtime=5 * DAY)
    await club.restart(downtime=HOUR)
    await club.wait(3 * DAY)
    assert (posts_tried(club), weekly_posts(club)) == (1, [])
    await club.wait(WEEK)
    assert (posts_tried(club), len(weekly_posts(club))) == (2, 1)


async def test_servers_due_at_the_same_minute_are_spread_out_and_need_no_picture(club, pair, monkeypatch):
    channels = []
    for number in range(5):
        guild = club.env.create_guild(f"Sample {number}")
        channels.append(guild.create_text_channel("cards"))
        seed(club, THIS_WEEK, *pair, guild=guild, channel=channels[-1])
    await club.restart()
    upset(monkeypatch, club.services.workers.background, failures=5)
    await wait_until(club, f"{MONDAY} 09:05")
    posts = [post for channel in channels for post in weekly_posts(club, channel)]
    times = sorted(post.message.created_at.timestamp() for post in posts)
    assert len(times) == 5
    assert times[-1] - times[0] >= 4 * GAP_SECONDS - 0.01


async def test_the_fullest_post_and_board_are_within_discords_limits(club):
    """The simulator refuses a message that is not."""
    people = [club.person("*_" * 15 + f"{number:02}") for number in range(12)]
    for game in ("raub", "rikiki"):
        for one, other in itertools.pairwise(people):
            for table in ([one, other], [one]):
                seed(club, THIS_WEEK, *table, game=game, language="de")
    await club.restart(downtime=5 * DAY)
    (post,) = weekly_posts(club)
    assert post.text.count("🥇") == 2
    await people[-1].slash("leaderboard")
    assert len(scores_on(people[-1].last)) == ROWS_A_PAGE + 1
    await people[-1].tap("Against the computer", people[-1].last)
    assert people[-1].last.text.count("\N{NO-BREAK SPACE}win") == ROWS_A_PAGE
    await people[-1].tap("Ranked games", people[-1].last)
    assert len(scores_on(people[-1].last)) == ROWS_A_PAGE + 1
