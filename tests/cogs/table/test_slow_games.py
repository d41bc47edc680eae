"""Games that take days."""

import re

from bot.clock import DAY
from tests.support.phases import moves_made, stored


def days(club):
    return int(re.search(r"Takes about (\d+) day", club.table().text)[1])


async def test_a_slow_lobby_says_how_many_days_and_offers_a_short_game_and_dms(club):
    north, east, _ = await club.lobby("rikiki", 3, clock="slow", pack="hungarian")
    long = days(club)
    await north.tap("Short game")
    assert days(club) <= long / 3
    assert "Short game" not in club.table().labels
    assert stored(club).setup.rules.pack == "hungarian"
    await east.tap("Hand by DM")
    await north.tap("Start")
    assert f"<#{club.channel.id}>" in east.dms()[0].first_line


async def test_a_slow_lobby_pings_its_host_once_when_it_can_start(club):
    def pings():
        return [screen for screen in club.public() if screen.message.mentions]

    (north,) = await club.lobby("raub", 1, clock="slow")
    await club.wait(3600)
    assert pings() == []
    for _ in range(2):
        await club.person().tap("Join")
        await club.wait(60)
    (ping,) = pings()
    assert [user.id for user in ping.message.mentions] == [north.id]
    await north.tap("Start", ping)
    assert stored(club).match
    assert ping.id not in [screen.id for screen in club.public()]


async def test_the_result_comes_by_dm_and_its_rematch_opens_a_table_in_the_channel(club):
    north, east = await club.lobby("raub", 2, clock="slow", start=5)
    await north.tap("Hand by DM")
    north.reads_dms = True
    await north.tap("Start")
    await club.play([north, east])
    assert "🏆" in north.panel.text
    await north.tap("Rematch", north.panel)
    assert [seat.name for seat in stored(club).seats] == ["North"]
    assert "Start" in club.table().labels


async def test_anyone_may_pause_for_a_holiday_and_no_stand_in_moves_meanwhile(club):
    _, east, _ = await club.game("rikiki", 3, clock="slow")
    await east.tap("More", east.panel)
    await east.tap("Pause", east.last)
    assert "Paused by a player" in club.table().text
    await club.restart()
    await club.wait(16 * DAY)
    assert moves_made(club) == 0
    assert "Paused by a player" in club.table().text
    await east.slash("resume")
    outsider = club.person()
    await outsider.slash("pause")
    assert "not seated" in outsider.last.text
    assert stored(club).pause is None
