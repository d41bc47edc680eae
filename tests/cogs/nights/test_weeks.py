"""What outlasts a night: its players in a weekly series, and its winner."""

from bot.calendar import Week
from tests.support.nights import DAY, HOUR, MINUTE


async def a_night(evening, **options):
    await evening.begin(4, rounds=1, **options)
    await evening.finish()
    evening.pings.clear()


async def test_last_weeks_players_are_asked_once_a_day_ahead_unless_they_have_answered(club, evening):
    await a_night(evening, weekly=True)
    keen, unwilling, *others = evening.people
    await keen.tap("I'm in", evening.message)
    await unwilling.tap("I'm out", evening.message)
    await club.restart(downtime=6 * DAY - 5 * MINUTE)
    assert not evening.pings
    await club.wait(10 * MINUTE)
    await club.restart()
    assert evening.pings == {one.id: 1 for one in others}
    await others[0].tap("I'm in", evening.calls()[-1])
    assert "Signed up: 2" in evening.message.text


async def test_a_week_that_is_cancelled_does_not_lose_the_players(club, evening):
    await a_night(evening, weekly=True)
    await evening.manage("Cancel the night", "Only this week")
    await club.restart(downtime=13 * DAY + HOUR)
    assert evening.pings == {one.id: 1 for one in evening.people}


async def test_a_series_that_stops_says_so_and_tells_its_organiser(club, evening):
    await evening.plan(weekly=True)
    for downtime in (HOUR, 7 * DAY - 6 * MINUTE, 7 * DAY - 6 * MINUTE):
        assert not evening.pings
        await club.restart(downtime=downtime)
        await club.wait(6 * MINUTE)
    assert ["no longer repeats" in one.text for one in evening.messages()] == [False, False, True]
    assert "After three weeks without a game" in evening.calls()[-1].text
    assert evening.pings == {evening.organiser.id: 1}


async def test_the_winner_is_in_the_weekly_post_and_in_stats_after_the_night_is_forgotten(club, evening):
    await a_night(evening)
    points = evening.points()
    winners = [one for one in evening.people if points[one.name] == max(points.values())]
    await club.restart(downtime=Week.at(evening.now).post_time(10) - evening.now)
    await club.wait(1)
    (line,) = (line for line in club.public()[-1].text.splitlines() if "Rikiki night" in line)
    assert [one for one in evening.people if one.name in line] == winners

    await club.restart(downtime=8 * DAY)
    assert club.nights() == []
    for person in evening.people:
        await person.slash("stats")
        await person.tap("Card nights", person.last)
        assert f"Nights played: 1\nNights won: {int(person in winners)}" in person.last.text
        assert "of 4" in person.last.text
