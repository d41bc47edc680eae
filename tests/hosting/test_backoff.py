from pathlib import Path

import pytest
from discord import SessionStartLimits

from bot.clock import DAY, HOUR
from bot.hosting.backoff import FailedRuns, delay_within


def failed(times, token="one"):
    runs = FailedRuns(Path("adut.db"), token)
    for _ in range(times):
        runs.add(now=DAY)
    return runs


def test_a_day_of_crashes_under_a_supervisor_stays_far_below_a_thousand_logins():
    now, logins = 0, 0
    while now < DAY:
        runs = FailedRuns(Path("adut.db"), "one")
        now += runs.delay(now) + 1
        logins += 1
        runs.add(now)
    assert 200 < logins < 300


def test_the_wait_doubles_and_runs_from_the_failure():
    assert [failed(1).delay(DAY) for _ in range(4)] == [2, 4, 8, 16]
    assert [failed(0).delay(now) for now in (DAY + 10, DAY + 16, DAY - HOUR)] == [6, 0, 16]


def test_a_new_token_a_long_run_or_a_clean_stop_starts_afresh():
    runs = failed(8)
    assert failed(0, token="two").delay(DAY) == 0
    runs.add(DAY + HOUR)
    assert runs.delay(DAY + HOUR) == 2
    runs.clear()
    assert runs.delay(DAY + HOUR) == 0


@pytest.mark.parametrize("text", ["", "[1]", "7", '["a", null'])
def test_a_half_written_note_delays_nothing(text):
    Path("adut.db.failures").write_text(text)
    assert failed(0).delay(DAY) == 0


def test_a_bot_that_is_killed_after_every_login_never_uses_the_last_one():
    now, remaining, undelayed = 0, 1000, 0
    while True:
        limits = SessionStartLimits(
            total=1000, remaining=remaining, reset_after=(DAY - now) * 1000, max_concurrency=1
        )
        undelayed += not delay_within(limits)
        now += delay_within(limits) + 1
        if now >= DAY:
            break
        remaining -= 1
    assert remaining > 0
    assert undelayed == 900
