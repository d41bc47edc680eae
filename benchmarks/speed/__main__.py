"""Measures the bot under load. Nothing else should be running, and it needs Linux."""

import argparse
import asyncio
import gc
import math
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.speed import plants as planted
from benchmarks.speed.churn import GAMES_A_READING, memory_over
from benchmarks.speed.crowd import Crowd
from benchmarks.speed.load import Load, measure, p99
from benchmarks.speed.process import running
from benchmarks.speed.rushes import daily_rush, weekly_rush
from benchmarks.speed.stock import add_history, stock_from
from benchmarks.speed.yardstick import measure_bare
from bot.hosting.tuning import new_event_loop
from tests.loopback.launch import THIS_CHECKOUT, start_bot

_SHORT_SECONDS = 30
_RUNS = 3
_STEP = 100
_MOST_TABLES = 4000
_FEW_TABLES = 60


def _report(load: Load) -> None:
    verdict = "holds" if load.holds else "DOES NOT HOLD"
    ages = load.waits.table_ages or [math.inf]
    print(
        f"{load.tables} tables, {load.moves / load.seconds:.0f} moves and "
        f"{len(load.waits.answers) / load.seconds:.0f} taps a second: {verdict}\n"
        f"  tap answered: {_spread(load.waits.answers)}\n"
        f"  turn shown:   {_spread(load.waits.turns)}\n"
        f"  other panels: {_spread(load.waits.onlookers)}\n"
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
    return (
        f"median {statistics.median(seconds) * 1000:.0f} ms, "
        f"p99 {p99(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"
    )


def _ms_a_move(load: Load) -> float:
    return load.cpu_seconds / load.moves * 1000


async def load(folder: Path, asked: argparse.Namespace) -> None:
    measured, _ = await measure(folder / "load.db", asked.tables, asked.seconds, checkout=asked.checkout)
    _report(measured)


async def bare(folder: Path, asked: argparse.Namespace) -> None:
    ours = yardstick = 0.0
    for run in range(_RUNS):
        adut, crowd = await measure(folder / f"load-{run}.db", asked.tables, asked.seconds)
        _report(adut)
        least = await measure_bare(folder, adut, crowd)
        print(
            f"  the bare bot: {least.cpu_seconds / adut.moves * 1000:.2f} ms a move, "
            f"for {least.exempt + least.limited} requests against Adut's {adut.exempt + adut.limited}\n"
            f"  ratio: {adut.cpu_seconds / least.cpu_seconds:.2f}"
        )
        ours, yardstick = ours + adut.cpu_seconds, yardstick + least.cpu_seconds
    print(f"The ratio over all {_RUNS} runs: {ours / yardstick:.2f}")


async def ceiling(folder: Path, asked: argparse.Namespace) -> None:
    for tables in range(asked.tables, _MOST_TABLES + 1, _STEP):
        measured, _ = await measure(folder / f"{tables}.db", tables, asked.seconds, checkout=asked.checkout)
        _report(measured)
        if not measured.holds:
            return


async def plants(folder: Path, asked: argparse.Namespace) -> None:
    """So few tables that only the planted fault can fail the run."""
    for fault in (None, *planted.PLANTS):
        print("Planted:", fault or "nothing")
        start = partial(start_bot, launcher=planted.__file__, PLANT=fault) if fault else start_bot
        measured, _ = await measure(folder / f"{fault}.db", _FEW_TABLES, _SHORT_SECONDS, start)
        _report(measured)
        if measured.holds == bool(fault):
            sys.exit("The load test cannot tell a faulty bot from a sound one on this machine.")


async def daily(folder: Path, asked: argparse.Namespace) -> None:
    openings, taps, beside = await daily_rush(folder / "daily.db", people=1000, seconds=60)
    print(f"1,000 people start the daily in a minute\n  first screen: {_spread(openings)}")
    print(f"  its first taps: {_spread(taps)}\n{_beside(beside)}")


async def weekly(folder: Path, asked: argparse.Namespace) -> None:
    seconds, twice, beside = await weekly_rush(folder / "weekly.db", servers=2000)
    print(f"2,000 weekly posts took {seconds / 60:.1f} minutes, and {twice} came twice\n{_beside(beside)}")


def _beside(load: Load) -> str:
    taps = f"  taps at {load.tables} tables: {_spread(load.waits.answers)}"
    return f"{taps}\n  429s: {load.refused}; errors: {len(load.errors)}"


async def startup(folder: Path, asked: argparse.Namespace) -> None:
    crowd, seconds = Crowd(1000), []
    stock_from(THIS_CHECKOUT, folder / "startup.db", crowd, len(crowd.rooms))
    for _ in range(_RUNS):
        async with running(crowd, folder / "startup.db") as bot:
            seconds.append(f"{bot.startup_seconds:.1f} s")
    print("Start-up with 1,000 running games:", ", ".join(seconds))


async def memory(folder: Path, asked: argparse.Namespace) -> None:
    readings, blocks = await memory_over(folder / "churn.db", games=6000, collected_until=4000)
    sizes, collected = [f"{size:.0f}" for size in readings], 4000 // GAMES_A_READING
    print(f"Megabytes after each {GAMES_A_READING} games")
    print(f"  with a full collection each time: {', '.join(sizes[:collected])}")
    print(f"  and then with none: {', '.join(sizes[collected:])}")
    print("Thousands of Python's blocks left by each collection:", *(count // 1000 for count in blocks))


async def history(folder: Path, asked: argparse.Namespace) -> None:
    """Twice over and in turns, so that the machine's own drift shows."""
    for run, games in enumerate((5_000, 50_000) * 2):
        database = folder / f"history-{run}.db"
        await add_history(database, Crowd(asked.tables).rooms, games)
        measured, _ = await measure(database, asked.tables, _SHORT_SECONDS)
        print(
            f"With {games} finished games: {_ms_a_move(measured):.2f} ms of CPU a move, "
            f"p99 {p99(measured.waits.answers) * 1000:.0f} ms"
        )


_PARTS = {one.__name__: one for one in (load, ceiling, bare, plants, daily, weekly, startup, memory, history)}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(_PARTS)}; by default, all")
    parser.add_argument("--tables", type=int, default=500, help="how many play; `ceiling` climbs from there")
    parser.add_argument("--seconds", type=int, default=60, help="how long a run is measured")
    parser.add_argument(
        "--checkout", type=Path, default=THIS_CHECKOUT, help="whose bot `load` and `ceiling` measure"
    )
    asked = parser.parse_args()
    asked.checkout = asked.checkout.resolve()
    if unknown := [name for name in asked.parts if name not in _PARTS]:
        parser.error(f"there is no part called {unknown[0]}; choose from {', '.join(_PARTS)}")
    # Python would fall back on the installed bot, and that would be measured instead.
    if not (asked.checkout / "bot").is_dir():
        parser.error(f"{asked.checkout} is no checkout of Adut")
    if asked.checkout != THIS_CHECKOUT.resolve() and not {*(asked.parts or _PARTS)} <= {"load", "ceiling"}:
        parser.error("only load and ceiling can measure another checkout")
    return asked


async def main(asked: argparse.Namespace) -> None:
    for name in asked.parts or _PARTS:
        with tempfile.TemporaryDirectory() as folder:
            await _PARTS[name](Path(folder), asked)
        gc.collect()


if __name__ == "__main__":
    gc.disable()  # A pause of this process would be counted against the bot.
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main(_arguments()))
