"""Getting to the end of a game quickly, and the taps that no real message offers."""

import asyncio

from bot.screens.layout import button, notice
from bot.workers import WorkerFailed
from tests.support.screens import Screen


async def abandon(club, people, game="rikiki", computers=2, **options):
    """A game that everyone leaves during its first deal."""
    await club.game(game, people, computers, **options)
    for person in people:
        await person.leave()


async def tap_id(person, tap):
    """Taps a button with any id, as an old message or an altered client might."""
    club = person.club
    with club.as_the_bot():
        once = str(len(person.channel.history()))
        await club.services.api.send(person.channel.id, notice("Sample", button("Sample", tap)), once)
    await person.tap("Sample", Screen(person.channel.history()[-1]))


def upset(monkeypatch, worker, *, failures=0, stalls=0):
    """Its next jobs are lost, or take a minute. Returns the list of jobs that it is given."""
    run, jobs = worker.run, []

    async def unreliably(work, *args):
        jobs.append(work)
        if len(jobs) <= failures:
            raise WorkerFailed
        if len(jobs) <= stalls:
            await asyncio.sleep(60)
        return await run(work, *args)

    monkeypatch.setattr(worker, "run", unreliably)
    return jobs
