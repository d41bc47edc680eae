import asyncio
from datetime import UTC, datetime
from functools import partial
from types import SimpleNamespace

from bot.clock import Clock
from bot.delivery import budget


async def test_no_second_sees_more_than_fifty_requests_however_they_are_held_up(monkeypatch):
    now, real_sleep, arrivals, order = [0.0], asyncio.sleep, [], []

    async def sleep(seconds):
        until = now[0] + seconds
        while now[0] < until:
            await real_sleep(0)

    monkeypatch.setattr(budget.asyncio, "sleep", sleep)
    shared = budget.Budget(SimpleNamespace(steady=lambda: now[0]))

    async def request(number):
        async with shared.place():
            order.append(number)
            await sleep(0.9 if number < 40 else 0)
            arrivals.append(now[0])

    requests = asyncio.gather(*map(request, range(200)))
    while not requests.done():
        now[0] += 0.01
        await real_sleep(0)

    assert max(sum(start <= at < start + 1 for at in arrivals) for start in arrivals) <= 50
    assert max(abs(place - number) for place, number in enumerate(order)) < 50
    assert now[0] < 8


async def test_an_urgent_job_overtakes_a_crowd_of_ordinary_ones_even_where_there_is_room_for_all():
    queue, started = budget.JobQueue(Clock(lambda: datetime.now(UTC)), capacity=100), asyncio.Queue()

    for number in range(10):
        queue.offer(partial(started.put, number), budget.Urgency.ORDINARY)
    queue.offer(partial(started.put, "turn"), budget.Urgency.TURN)

    async with asyncio.timeout(30):
        assert [await started.get() for _ in range(11)] == ["turn", *range(10)]
