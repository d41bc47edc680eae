"""`python -m benchmarks.speed [PART…]`. Nothing else should be running, and it needs Linux."""

import asyncio
import gc
import math
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.speed.churn import memory_over
from benchmarks.speed.crowd import Crowd
from benchmarks.speed.load import Load, measure, p99
from benchmarks.speed.plants import PLANTS
from benchmarks.speed.process import running
from benchmarks.speed.rushes import daily_rush, weekly_rush
from benchmarks.speed.stock import add_history, stock
from benchmarks.speed.yardstick import measure_bare
from bot.hosting.tuning import new_event_loop
from tests.loopback.launch import start_bot

TABLES = 500
SECONDS = 60
_SHORT_SECONDS = 30
_RUNS = 3
_STEP = 100
_MOST_TABLES = 4000
_FEW_TABLES = 60


def _report(load: Load) -> None:
    verdict = "holds" if load.holds else "DOES NOT HOLD"
    ages = load.table_ages or [math.inf]
    print(
        f"{load.tables} tables, {load.moves / load.seconds:.0f} moves and "
        f"{len(load.answers) / load.seconds:.0f} taps a second: {verdict}\n"
        f"  tap answered: {_spread(load.answers)}\n"
        f"  next panel:   {_spread(load.handovers)}\n"
        f"  other panels: {_spread(load.onlookers)}\n"
        f"  public table's age at a tap: median {statistics.median(ages):.0f} s, worst {max(ages):.0f} s\n"
        f"  requests a move: {load.exempt / load.moves:.2f} exempt, {load.limited / load.moves:.2f} limited\n"
        f"  fewest moves at a table: {load.fewest_moves}; frozen public tables: {load.frozen_messages}\n"
        f"  computers' moves: {load.strong_moves}, and {load.late_searches} searches were too late\n"
        f"  429s: {load.refused}; errors: {len(load.errors)}\n"
        f"  CPU: {_ms_a_move(load):.2f} ms a move, {load.cpu_seconds / load.seconds:.0%} of the core\n"
        f"  peak memory: {load.megabytes:.0f} MB, and {load.workers_megabytes:.0f} MB in workers",
        flush=True,
    )


def _spread(seconds: list[float]) -> str:
    return f"p99 {p99(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"


def _ms_a_move(load: Load) -> float:
    return load.cpu_seconds / load.moves * 1000


async def load(folder: Path) -> None:
    ours = yardstick = 0.0
    for run in range(_RUNS):
        adut, crowd = await measure(folder / f"load-{run}.db", TABLES, SECONDS)
        _report(adut)
        bare = await measure_bare(folder, adut, crowd)
        print(
            f"  the bare bot: {bare.cpu_seconds / adut.moves * 1000:.2f} ms a move, "
            f"for {bare.exempt + bare.limited} requests against Adut's {adut.exempt + adut.limited}\n"
            f"  ratio: {adut.cpu_seconds / bare.cpu_seconds:.2f}"
        )
        ours, yardstick = ours + adut.cpu_seconds, yardstick + bare.cpu_seconds
    print(f"The ratio over all {_RUNS} runs: {ours / yardstick:.2f}")


async def ceiling(folder: Path) -> None:
    for tables in range(2 * _STEP, _MOST_TABLES + 1, _STEP):
        measured, _ = await measure(folder / f"{tables}.db", tables, SECONDS)
        _report(measured)
        if not measured.holds:
            return


async def plants(folder: Path) -> None:
    """So few tables that only the planted fault can fail the run."""
    for fault in (None, *PLANTS):
        print("Planted:", fault or "nothing")
        start = partial(start_bot, launcher="benchmarks.speed.plants", PLANT=fault) if fault else start_bot
        measured, _ = await measure(folder / f"{fault}.db", _FEW_TABLES, _SHORT_SECONDS, start)
        _report(measured)
        if measured.holds == bool(fault):
            sys.exit("The load test cannot tell a faulty bot from a sound one on this machine.")


async def daily(folder: Path) -> None:
    openings, taps, beside = await daily_rush(folder / "daily.db", people=1000, seconds=60)
    print(f"1,000 people start the daily in a minute\n  first screen: {_spread(openings)}")
    print(f"  its first taps: {_spread(taps)}\n{_beside(beside)}")


async def weekly(folder: Path) -> None:
    seconds, twice, beside = await weekly_rush(folder / "weekly.db", servers=2000)
    print(f"2,000 weekly posts took {seconds / 60:.1f} minutes, and {twice} came twice\n{_beside(beside)}")


def _beside(load: Load) -> str:
    taps = f"  taps at {load.tables} tables: {_spread(load.answers)}"
    return f"{taps}\n  429s: {load.refused}; errors: {len(load.errors)}"


async def startup(folder: Path) -> None:
    crowd, seconds = Crowd(1000), []
    await stock(folder / "startup.db", crowd, crowd.rooms)
    for _ in range(_RUNS):
        async with running(crowd, folder / "startup.db") as bot:
            seconds.append(f"{bot.startup_seconds:.1f} s")
    print("Start-up with 1,000 running games:", ", ".join(seconds))


async def memory(folder: Path) -> None:
    readings = await memory_over(folder / "churn.db", games=10_000)
    print("Memory after finished games:", ", ".join(f"{games}: {size:.0f} MB" for games, size in readings))


async def history(folder: Path) -> None:
    """Twice over and in turns, so that the machine's own drift shows."""
    for run, games in enumerate((5_000, 50_000) * 2):
        database = folder / f"history-{run}.db"
        await add_history(database, Crowd(TABLES).rooms, games)
        measured, _ = await measure(database, TABLES, _SHORT_SECONDS)
        print(
            f"With {games} finished games: {_ms_a_move(measured):.2f} ms of CPU a move, "
            f"p99 {p99(measured.answers) * 1000:.0f} ms"
        )


async def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (load, ceiling, plants, daily, weekly, startup, memory, history)}
    if unknown := [name for name in names if name not in parts]:
        sys.exit(f"There is no part called {unknown[0]}; choose from {', '.join(parts)}.")
    for name in names or parts:
        with tempfile.TemporaryDirectory() as folder:
            await parts[name](Path(folder))
        gc.collect()


if __name__ == "__main__":
    gc.disable()  # A pause of this process would be counted against the bot.
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main(sys.argv[1:]))
