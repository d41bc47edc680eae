import math
import re

import discord
import pytest

from bot.clock import DAY
from bot.screens.taps import Tap
from bot.services.alarm import LONGEST_RETRY_SECONDS
from tests.support.league import (
    manager,
    pick_channels,
    ratings_of,
    scores_on,
    seed,
    void_latest,
    weekly_posts,
)
from tests.support.past_games import tap_id, upset
from tests.support.screens import action_of
from tests.support.zones import type_zone


async def open_setup(club, page=None):
    boss = manager(club)
    await boss.slash("setup")
    if page:
        await boss.tap(page, boss.last)
    return boss


async def test_every_tap_of_setup_needs_manage_server(club):
    north = club.person()
    handlers = [handler for cog in club.services.cogs.values() for handler in vars(type(cog)).values()]
    every = [action for handler in handlers for action in getattr(handler, "tap_actions", ())]
    actions = {action for action in every if action.startswith(("setup", "daily_reminder"))}
    assert len(actions) > 10
    on_the_menu = (await open_setup(club)).last.components
    assert {action_of(part) for part in on_the_menu if "custom_id" in part} <= actions
    for action in actions:
        await tap_id(north, Tap(action, choice="off"))
        assert north.last.text == "That takes the Manage Server permission."
    assert "setup" not in north.member.available_commands(club.channel)


async def test_games_are_kept_to_the_allowed_channels_until_all_are_allowed_again(club):
    other = club.guild.create_text_channel("other")
    boss = await open_setup(club, "Channels")
    menu = boss.last
    await pick_channels(boss, other)
    await boss.slash("raub")
    assert boss.last.text == f"In this server, games are played in: <#{other.id}>"
    await boss.tap("Allow every channel", next(one for one in boss.private() if one.id == menu.id))
    await boss.slash("raub")
    assert "Join" in club.table().labels


async def test_the_time_zone_is_suggested_checked_and_kept(club):
    boss = manager(club)
    suggested = await boss.member.autocomplete(club.channel, "setup", "timezone", "saraj")
    assert [choice["value"] for choice in suggested] == ["Europe/Sarajevo"]
    await boss.slash("setup", timezone="budapest")
    await boss.slash("setup", timezone="Atlantis")
    assert "Type the name of your country" in boss.last.text
    await club.restart()
    await boss.slash("setup")
    assert "Mondays at 09:00 (`Europe/Budapest`)" in boss.last.text


async def test_the_time_zone_has_a_button_and_a_country_with_several_gets_a_menu(club):
    boss = await open_setup(club)
    await type_zone(boss, "Deutschland")
    assert "Time zone: `Europe/Berlin`" in boss.last.text
    await type_zone(boss, "Washington", "Type again")
    await type_zone(boss, "USA", "Type again")
    await boss.choose("19:00 · New York")
    assert "Time zone: `America/New_York`" in boss.last.text
    assert len(boss.private()) == 1


@pytest.mark.parametrize(
    ("typed", "shown", "now"),
    [
        ("GMT+1", "UTC+1", "**01:00**, Jan 1"),
        ("utc-5", "UTC−5", "**19:00**, Dec 31"),
        ("Wien", "Europe/Vienna", "**01:00**, Jan 1"),
    ],
)
async def test_the_answer_to_a_time_zone_shows_the_local_time(club, typed, shown, now):
    boss = manager(club)
    await boss.slash("setup", timezone=typed)
    assert f"Local time now: {now}" in boss.last.text
    assert f"Time zone: `{shown}`" in boss.last.text
    assert ("summer time" in boss.last.text) == shown.startswith("UTC")


async def test_a_zone_that_is_not_set_looks_different_from_a_chosen_utc(club):
    boss = manager(club)
    await boss.slash("setup")
    assert "Time zone: not set" in boss.last.text
    await boss.slash("setup", timezone="UTC")
    await boss.slash("setup")
    assert "Time zone: `UTC`" in boss.last.text


async def test_a_read_only_channel_for_the_post_gets_a_warning_on_that_page(club):
    shut = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = club.guild.create_text_channel("news", overwrites=shut)
    boss = await open_setup(club, "Weekly post")
    await pick_channels(boss, news)
    assert f"⚠️ I cannot post in <#{news.id}>" in boss.last.text
    assert "**Send Messages**" in boss.last.text
    await pick_channels(boss, club.channel)
    assert "⚠️" not in boss.last.text


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_deleted_channel_stops_counting_in_every_setting(club, backstage, while_down):
    first, second = map(club.guild.create_text_channel, ("first", "second"))
    boss, east = await open_setup(club, "Channels"), club.person()
    await pick_channels(boss, first, second)
    await boss.tap("Back", boss.last)
    await boss.tap("Weekly post", boss.last)
    await pick_channels(boss, first)
    for channel in (first, first, club.channel):
        seed(club, "2025-12-30", boss, east, channel=channel)

    async def delete(channel):
        if while_down:
            await club.restart(meanwhile=lambda: backstage.delete_channel(channel))
        else:
            backstage.delete_channel(channel)
            await club.env.settle()

    await delete(first)
    await boss.slash("raub")
    assert boss.last.text == f"In this server, games are played in: <#{second.id}>"
    await delete(second)
    await club.wait(5 * DAY)
    assert len(weekly_posts(club)) == 1
    await boss.slash("raub")
    assert "Join" in club.table().labels
    await boss.slash("setup")
    assert "⚠️" not in boss.last.text


async def test_new_tables_take_the_servers_rules_and_language(club):
    boss = await open_setup(club, "House rules")
    assert "A Rematch keeps the rules" in boss.last.text
    await boss.tap("Rikiki rules", boss.last)
    await boss.choose("Trumping is optional")
    await boss.tap("Back", boss.last)
    await boss.tap("Raub rules", boss.last)
    await boss.tap("Short", boss.last)
    await boss.tap("Back", boss.last)
    await boss.tap("Back", boss.last)
    await boss.choose("Magyar")
    other = club.guild.create_text_channel("other")
    await boss.slash("raub")
    await boss.at(other).slash("rikiki")
    raub, rikiki = (table.setup for table in club.services.tables.all())
    assert (raub.rules.differences(), rikiki.rules.differences()) == ({"start": 11}, {"must_trump": False})
    assert raub.language == "hu"


async def test_the_check_names_each_missing_permission(club):
    denied = discord.PermissionOverwrite(attach_files=False, create_public_threads=False)
    plain = club.guild.create_text_channel("plain", overwrites={club.guild.default_role: denied})
    boss = await open_setup(club)
    assert "I have every permission" in boss.last.text
    await boss.tap("Channels", boss.last)
    mute = {club.guild.default_role: discord.PermissionOverwrite(read_message_history=False)}
    others = [club.guild.create_text_channel("mute", overwrites=mute) for _ in range(5)]
    await pick_channels(boss, club.channel, plain, *others)
    missing = f"Missing in <#{plain.id}>: **Attach Files**, **Create Public Threads**"
    assert missing in boss.last.text
    assert "and 2 more channels: **Read Message History**" in boss.last.text
    await boss.tap("Back", boss.last)
    assert f"{missing}\n⚠️ Permissions are missing in other channels too." in boss.last.text


async def test_an_install_without_the_bot_gets_the_link_that_adds_it(club, backstage):
    boss = manager(club)
    backstage.forget_server(club.guild)
    await boss.slash("setup")
    assert "Only my commands were added" in boss.last.text


async def test_the_preview_is_private_and_does_not_use_up_the_post(club):
    boss = await open_setup(club, "Weekly post")
    page = boss.last
    await boss.tap("Preview", page)
    assert "nothing to post yet" in boss.last.text
    seed(club, "2025-12-30", boss, club.person())
    await boss.tap("Preview", page)
    preview = boss.last
    assert weekly_posts(club) == []
    await club.restart(downtime=5 * DAY)
    assert [post.text for post in weekly_posts(club)] == [preview.text]


async def test_voiding_a_played_game_takes_it_out_of_the_statistics(club):
    boss = manager(club)
    await club.game("rikiki", [boss], computers=2, max_cards=1)
    await club.play([boss])
    seed(club, "2025-12-30", boss, game="rikiki")
    await boss.slash("stats")
    assert "Exact bids" in boss.last.text
    await void_latest(boss)
    await boss.slash("stats")
    assert "1 game · 1 win" in boss.last.text
    assert "Exact bids" not in boss.last.text


async def test_the_confirmation_shows_the_scores_and_the_history_marks_the_game_as_void(club):
    boss = manager(club)
    await club.game("rikiki", [boss], computers=2, max_cards=1)
    await club.play([boss])
    await boss.slash("history")
    points = re.search(r"(\S+) points?", boss.last.text)[1]
    assert "voided" not in boss.last.text
    await boss.slash("setup")
    await boss.tap("Void a game", boss.last)
    assert boss.last.selects[0]["options"][0]["description"] == f"Points: Manager {points}"
    await boss.choose("Rikiki · Jan 1 00:00")
    scores = re.findall(r"[🥇🥈🥉] (.+) · (\S+) points?", boss.last.text)
    assert len(scores) == 3
    assert ("Manager", points) in scores
    await boss.tap("Void it", boss.last)
    await boss.slash("history")
    assert "🚫 **Rikiki** · voided\n" in boss.last.text
    assert not set("🥇🥈🥉") & set(boss.last.text)
    (opener,) = [part["accessory"] for part in boss.last.components if "accessory" in part]
    await boss.press(opener, boss.last)
    assert "voided" in boss.last.text


async def test_voiding_corrects_boards_at_once_and_ratings_even_if_the_rebuild_is_cut_short(
    club, monkeypatch
):
    boss, east = manager(club), club.person()
    orders = [(boss, east), (boss, east), (east, boss), (east, boss)]
    played = [seed(club, f"2025-12-30 1{hour}:00", *order) for hour, order in enumerate(orders)]
    for points, recover in [(2, club.restart), (1, lambda: club.wait(LONGEST_RETRY_SECONDS))]:
        with monkeypatch.context() as patch:
            upset(patch, club.services.workers.background, failures=math.inf)
            await void_latest(boss, skip=len(played) - 1)
            del played[0]
            await east.slash("leaderboard")
            assert scores_on(east.last) == {"East": 2, "Manager": points - 1}
            await east.slash("leaderboard", period="all_time")
            assert "being recalculated" in east.last.text
        await recover()
        await east.slash("leaderboard", period="all_time")
        assert scores_on(east.last) == ratings_of(played)


async def test_another_servers_game_cannot_be_voided(club):
    boss, other = manager(club), club.env.create_guild("Other")
    game = seed(club, "2025-12-30", boss, guild=other, channel=other.create_text_channel("other"))
    await tap_id(boss, Tap("setup_void", game.table_id))
    assert boss.last.text == "That game does not count here, so nothing changed."
