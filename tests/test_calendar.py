from datetime import date
from zoneinfo import ZoneInfo

import pytest

from bot.calendar import Month, Week
from cogs.weekly.model import latest_due
from tests.support.league import SARAJEVO, moment


@pytest.mark.parametrize(("sunday", "hours"), [("2026-03-22", 168), ("2026-03-29", 167), ("2026-10-25", 169)])
def test_a_week_runs_from_midnight_to_midnight_whatever_the_clocks_do(sunday, hours):
    week = Week.at(moment(f"{sunday} 23:59:59", SARAJEVO), SARAJEVO)
    assert week.sunday == date.fromisoformat(sunday)
    assert week.end - week.start == hours * 3600
    assert Week.at(week.end, SARAJEVO) == week.plus(1)
    assert week.post_time(9) == week.end + 9 * 3600


def test_one_moment_is_in_different_weeks_in_different_zones():
    late_on_sunday = moment("2026-01-04 23:30")
    assert Week.at(late_on_sunday).monday == date(2025, 12, 29)
    assert Week.at(late_on_sunday, SARAJEVO).monday == date(2026, 1, 5)


def test_a_week_is_due_from_the_hour_of_its_post():
    zone = ZoneInfo("America/New_York")
    assert latest_due(moment("2026-01-12 08:59", zone), zone, 9).sunday == date(2026, 1, 4)
    assert latest_due(moment("2026-01-12 09:00", zone), zone, 9).sunday == date(2026, 1, 11)


@pytest.mark.parametrize(("name", "hours"), [("2026-03", 743), ("2026-12", 744), ("2028-02", 696)])
def test_a_month_runs_from_midnight_to_midnight_too(name, hours):
    month = Month.at(moment(f"{name}-01 00:00", SARAJEVO), SARAJEVO)
    assert month.first_day == date.fromisoformat(f"{name}-01")
    assert month.end - month.start == hours * 3600
    assert [Month.at(at, SARAJEVO) for at in (month.end - 1, month.end)] == [month, month.plus(1)]
