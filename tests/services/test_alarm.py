"""The one alarm, on the simulator's clock."""

from itertools import pairwise

import pytest

from bot.services.alarm import FIRST_RETRY_SECONDS, GAP_SECONDS, LONGEST_RETRY_SECONDS, PutOff

pytestmark = pytest.mark.usefixtures("backstage")


class Bell:
    def __init__(self, club):
        self.club, self.began, self.rung = club, club.env.now().timestamp(), []

    def set(self, name, after, then=lambda: None, **options):
        async def job():
            self.rung.append((name, round(self.club.services.clock.now() - self.began, 2)))
            return then()

        with self.club.as_the_bot():
            self.club.services.alarm.set(name, job, self.began + after, **options)


async def test_a_job_that_is_set_twice_runs_once_at_the_earlier_time(club):
    bell = Bell(club)
    for after in (100, 50, 200):
        bell.set("job", after)
    await club.wait(300)
    assert bell.rung == [("job", pytest.approx(50, abs=1))]


async def test_a_failing_job_waits_twice_as_long_each_time_up_to_a_limit(club):
    def fail():
        raise PutOff

    bell = Bell(club)
    bell.set("job", 20, fail)
    await club.wait(4 * LONGEST_RETRY_SECONDS)
    waits = [round(later - earlier) for (_, earlier), (_, later) in pairwise(bell.rung)]
    assert waits[:3] == [FIRST_RETRY_SECONDS, 2 * FIRST_RETRY_SECONDS, 4 * FIRST_RETRY_SECONDS]
    assert waits[-1] == max(waits) == LONGEST_RETRY_SECONDS


async def test_jobs_in_line_take_turns_even_if_one_has_a_fault(club, errors):
    bell = Bell(club)
    outcomes = iter([lambda: 1 / 0, lambda: None])
    bell.set("first", 20, lambda: next(outcomes)(), in_line=True)
    bell.set("second", 20.1, in_line=True)
    bell.set("third", 20.1, in_line=True)
    await club.wait(60)
    names, times = zip(*bell.rung, strict=True)
    assert sorted(names) == ["first", "first", "second", "third"]
    assert times[2] - times[1] >= GAP_SECONDS - 0.01
    assert len(errors()) == 1
