"""What a late or dead worker costs."""

import os
import time
from contextlib import closing

import pytest

from bot.computer.advice import Level
from bot.computer.players import choose
from bot.games.match import Match
from bot.store import games
from bot.workers import Worker, WorkerFailed
from tests.support.past_games import upset
from tests.support.phases import stored


async def test_a_worker_that_dies_fails_its_job_and_is_replaced():
    with closing(Worker(patience=60, niceness=0)) as worker:
        first = await worker.run(os.getpid)
        with pytest.raises(WorkerFailed):
            await worker.run(os._exit, 1)
        assert await worker.run(os.getpid) not in (first, os.getpid())


async def test_a_late_worker_is_given_up_on():
    with closing(Worker(patience=0, niceness=0)) as worker, pytest.raises(WorkerFailed):
        await worker.run(time.sleep, 0.1)


async def test_strong_computers_play_as_normal_ones_while_their_worker_fails(club, monkeypatch):
    jobs = upset(monkeypatch, club.services.workers.live, failures=1000)
    (host,) = await club.lobby("rikiki", 1, computers=2, max_cards=4)
    await host.tap("More")
    await host.choose("Strong computers")
    table_id = stored(club).id
    await host.tap("Start")
    await club.play([host])

    assert jobs
    played = (await club.services.database.read(games.load, table_id)).match
    match = Match.new(played.game, played.rules, played.players, played.first_dealer)
    for deal in played.log:
        match = match.start_deal(deal.hands, deal.stock)
        for seat, move in deal.moves:
            assert seat == 0 or match.forced() or move == choose(match.view(seat), Level.NORMAL, seed=0)
            match = match.apply(seat, move)
    assert match.finished
