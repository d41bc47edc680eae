"""What a late or dead worker costs."""

import asyncio
import multiprocessing
import multiprocessing.connection
import os
import time
from contextlib import closing

import pytest

from bot.engine.computer import Level, choose
from bot.engine.match import Match
from bot.store import games
from bot.workers import Worker, WorkerFailed, asker
from tests.support.past_games import upset
from tests.support.phases import stored


async def test_a_worker_that_dies_fails_its_job_and_is_replaced():
    with closing(Worker(patience=60, hangs_after=60, niceness=0)) as worker:
        first = await worker.run(os.getpid)
        with pytest.raises(WorkerFailed):
            await worker.run(os._exit, 1)
        assert await worker.run(os.getpid) not in (first, os.getpid())


async def test_a_worker_that_hangs_is_killed_and_replaced(monkeypatch):
    with closing(Worker(patience=60, hangs_after=60, niceness=0)) as worker:
        first = await worker.run(os.getpid)
        (process,) = (child for child in multiprocessing.active_children() if child.pid == first)
        with monkeypatch.context() as patch:
            patch.setattr(worker, "_hangs_after", 0.05)
            with pytest.raises(WorkerFailed):
                await worker.run(time.sleep, 600)
        assert await worker.run(os.getpid) != first
        assert multiprocessing.connection.wait([process.sentinel], 60)


async def test_work_whose_turn_comes_too_late_is_never_run_and_work_that_has_begun_is_used(tmp_path):
    with closing(Worker(patience=0.01, hangs_after=60, niceness=0)) as worker:
        begun, late = await asyncio.gather(
            worker.run(time.sleep, 0.1), worker.run(os.mkdir, tmp_path / "late"), return_exceptions=True
        )
        assert (begun, type(late)) == (None, WorkerFailed)
        assert await worker.run(os.listdir, tmp_path) == []


async def test_one_persons_forty_stats_do_not_hold_up_anothers_work():
    done = []

    async def ask(worker, user_id):
        asker.set(user_id)
        done.append(await worker.run(int, user_id))

    with closing(Worker(patience=60, hangs_after=60, niceness=0)) as worker:
        await asyncio.gather(*(ask(worker, user_id) for user_id in [1] * 40 + [2]))
    assert done.index(2) == 1


async def test_a_hint_is_worked_out_in_the_share_of_whoever_asked(club, monkeypatch):
    (host,) = await club.game("rikiki", 1, computers=2, series="down")
    worker, askers = club.services.workers.background, []
    run = worker.run
    monkeypatch.setattr(worker, "run", lambda *work: askers.append(asker.get()) or run(*work))
    await host.press(host.panel.doing("hint")[0], host.panel)
    assert askers == [host.id]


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
