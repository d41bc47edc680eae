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


async def test_a_job_that_is_taken_back_never_starts():
    queue, started = budget.JobQueue(Clock(lambda: datetime.now(UTC)), capacity=1), asyncio.Queue()
    jobs = [partial(started.put, number) for number in range(3)]

    for job in jobs:
        queue.offer(job, budget.Urgency.ORDINARY)
    queue.withdraw(jobs[1], budget.Urgency.ORDINARY)

    async with asyncio.timeout(30):
        assert [await started.get() for _ in range(2)] == [0, 2]


async def test_a_public_table_waits_for_the_turns_of_the_other_queue():
    clock, started = Clock(lambda: datetime.now(UTC)), asyncio.Queue()
    panels = budget.JobQueue(clock, capacity=100)
    tables = budget.JobQueue(clock, capacity=100, gives_way_to=panels)

    tables.offer(partial(started.put, "table"), budget.Urgency.ORDINARY)
    for number in range(10):
        panels.offer(partial(started.put, number), budget.Urgency.TURN)

    async with asyncio.timeout(30):
        assert [await started.get() for _ in range(11)] == [*range(10), "table"]


async def test_a_public_table_does_not_wait_for_turns_that_discord_is_holding_up():
    clock, replied, shown = Clock(lambda: datetime.now(UTC)), asyncio.Event(), asyncio.Queue()
    panels = budget.JobQueue(clock, capacity=1)
    tables = budget.JobQueue(clock, capacity=1, gives_way_to=panels)

    for _ in range(2):
        panels.offer(partial(replied.wait), budget.Urgency.TURN)
    tables.offer(partial(shown.put, "table"), budget.Urgency.ORDINARY)

    async with asyncio.timeout(5):
        assert await shown.get() == "table"
    replied.set()
    await clock.stop(patience=5)
