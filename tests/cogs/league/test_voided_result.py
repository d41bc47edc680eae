import re

import pytest

from bot.clock import DAY
from bot.delivery.failures import Failure, Undelivered
from tests.support.faults import losing_replies
from tests.support.league import ask_to_void, manager, rows_in, seed, void_latest
from tests.support.nights import Evening

SIGNS_OF_A_RESULT = ("League points", "🏆", "🥇")


async def ranked_game(club, people):
    await club.game("raub", people, start=11)
    await club.play(people)
    assert all(part in people[0].table.text for part in SIGNS_OF_A_RESULT)


@pytest.mark.parametrize("is_long_ago", [False, True])
async def test_the_public_result_says_that_it_is_voided_and_the_channel_is_told(club, is_long_ago):
    boss, east = manager(club), club.person()
    await ranked_game(club, [boss, east])
    result = club.table().message
    if is_long_ago:
        await club.restart(DAY)
        for _ in range(110):
            await east.member.send(club.channel, "chat")
    await void_latest(boss)
    assert "✅ The game is voided." in boss.last.text
    await club.wait(60)
    await east.look()
    for screen in (club.table(), east.panel):
        assert not any(part in screen.text for part in SIGNS_OF_A_RESULT)
        assert "### 🚫 Game voided" in screen.text
    assert (club.table().message.id, len(club.table().message.attachments)) == (result.id, 1)
    told = club.public()[-1]
    assert all(part in told.text for part in ("voided", "Raub", "East"))
    assert told.buttons[0]["url"].endswith(f"/{result.id}")


async def test_a_manager_hears_when_the_channel_could_not_be_told(club, backstage):
    boss, other = manager(club), club.guild.create_text_channel("other")
    seed(club, "2025-12-30", boss, channel=other)
    backstage.deny_bot(other, send_messages=True)
    await void_latest(boss)
    assert "The game is voided, but its channel may not show that." in boss.last.text
    assert "void_notices" not in rows_in(club.settings.database)


@pytest.mark.parametrize("arrived", [False, True])
async def test_a_notice_whose_fate_is_unknown_is_looked_for_and_tried_again(club, arrived):
    boss, east = manager(club), club.person()
    await ranked_game(club, [boss, east])
    await club.restart()
    with losing_replies(club, arrived):
        await void_latest(boss)
        await club.wait(20)
    await club.wait(60)
    assert sum("A manager voided" in screen.text for screen in club.public()) == 1
    assert club.table().first_line == "### 🚫 Game voided"


@pytest.mark.parametrize("arrived", [False, True])
async def test_a_notice_outlasts_a_restart_during_an_outage_and_comes_once(club, monkeypatch, arrived):
    async def time_out(*args, **kwargs):
        raise Undelivered(Failure.UNSURE, "TimeoutError")

    boss, east = manager(club), club.person()
    await ranked_game(club, [boss, east])
    await club.restart()
    monkeypatch.setattr(club.services.api, "edit", time_out)
    with losing_replies(club, arrived):
        await void_latest(boss)
        for _ in range(110):
            await east.member.send(club.channel, "chat")
        await club.restart(DAY)
    await club.wait(60)
    assert club.table().first_line == "### 🚫 Game voided"
    await club.restart()
    await club.wait(60)
    assert sum("A manager voided" in screen.text for screen in club.public()) == 1
    assert "void_notices" not in rows_in(club.settings.database)


async def test_the_confirmation_names_a_leaver_and_not_whoever_took_their_seat(club):
    boss, east, leaver, guest = manager(club), club.person(), club.person(), club.person()
    await club.game("rikiki", [boss, east, leaver], max_cards=2)
    await leaver.leave()
    await guest.tap("Join")
    await boss.tap("Yes", club.public()[-1])
    await club.play([boss, east, guest])
    await ask_to_void(boss)
    assert re.search(r"^South · .* · left, or mostly away$", boss.last.text, re.MULTILINE)
    assert guest.name not in boss.last.text


async def test_voiding_a_nights_game_says_that_the_nights_points_stay(club, backstage, monkeypatch):
    boss, evening = manager(club), Evening(club, backstage, monkeypatch)
    await evening.begin(4)
    thread = evening.thread_of(*evening.tables())
    await evening.finish()
    points = evening.points()
    await ask_to_void(boss)
    asked = boss.last
    await boss.tap("Void it", asked)
    await club.restart()
    assert evening.points() == points != {}
    (told,) = [screen for screen in club.public(thread) if "A manager voided" in screen.text]
    assert all("The card night's own points stay" in screen.text for screen in (asked, told))
