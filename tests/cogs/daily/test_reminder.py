"""The reminder that a manager can switch on."""

from bot.clock import DAY, HOUR, MINUTE
from bot.screens.taps import Tap
from tests.support.daily import finish, open_daily, play_daily
from tests.support.league import manager, pick_channels, wait_until
from tests.support.past_games import tap_id


def reminders(club, channel=None):
    return [screen for screen in club.public(channel) if screen.text.startswith("🃏")]


async def open_page(club, **options):
    boss = manager(club)
    await boss.slash("setup", **options)
    if options:
        await boss.tap("Back", boss.last)
    await boss.tap("Daily reminder", boss.last)
    return boss


async def test_it_is_off_until_a_manager_turns_it_on_and_then_comes_once_a_day(club):
    boss, north = await open_page(club, timezone="Sarajevo"), club.person("North")
    await tap_id(north, Tap("daily_reminder", choice="on"))
    assert "Manage Server" in north.last.text
    await wait_until(club, "2026-01-01 10:00", "Europe/Sarajevo")
    await play_daily(north)
    await boss.tap("Turn on", boss.last)
    await wait_until(club, "2026-01-02 08:59", "Europe/Sarajevo")
    assert reminders(club) == []
    await club.wait(MINUTE)
    await club.restart(downtime=HOUR)
    (post,) = reminders(club)
    assert "Jan 2" in post.text
    assert "Rikiki: North" in post.text
    await north.tap("Daily Raub", post)
    assert "Your turn" in north.last.text

    await club.restart(downtime=3 * DAY)
    assert len(reminders(club)) == 2
    await boss.tap("Turn off", boss.last)
    await club.wait(DAY)
    assert len(reminders(club)) == 2


async def test_it_takes_a_channel_and_an_hour_and_says_when_it_cannot_post(club, backstage):
    other, boss = club.guild.create_text_channel("other"), await open_page(club)
    backstage.deny_bot(other, send_messages=True)
    await pick_channels(boss, other)
    await boss.choose("Every day at 18:00")
    assert "Send Messages" in boss.last.text
    await wait_until(club, "2026-01-01 19:00")
    assert not any(call.path.endswith(f"{other.id}/messages") for call in club.env.http_requests)
    backstage.deny_bot(other)
    await club.wait(15 * MINUTE)
    assert (len(reminders(club)), len(reminders(club, other))) == (0, 1)


async def test_it_names_no_winner_of_a_day_that_can_still_be_finished(club):
    boss, early, late = await open_page(club), club.person("Early"), club.person("Late")
    await boss.tap("Turn on", boss.last)
    await boss.choose("Every day at 01:00")
    await play_daily(early, "raub")
    await wait_until(club, "2026-01-01 23:59")
    await open_daily(late)
    await wait_until(club, "2026-01-02 01:30")
    assert "winners" not in reminders(club)[-1].text
    await finish(late)
    await wait_until(club, "2026-01-03 01:00")
    assert all(words in reminders(club)[-1].text for words in ("winners of Jan 1", "Early", "Late"))
