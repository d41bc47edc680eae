"""`make soak`. It exits with 1 if any check fails, and then keeps the database and the log."""

import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path

import click

from benchmarks.soak.run import Plan, soak


@click.command()
@click.option("--seed", default=Plan.seed, show_default=True)
@click.option("--tables", default=Plan.tables, show_default=True)
@click.option("--kills", default=Plan.kills, show_default=True)
@click.option("--storm-seconds", default=Plan.storm_seconds, show_default=True)
def main(seed: int, tables: int, kills: int, storm_seconds: float) -> None:
    """Plays against the real process while it is killed and Discord fails."""
    folder, started = Path(tempfile.mkdtemp(prefix="adut-soak-")), time.monotonic()
    click.echo(f"The bot's log is {folder / 'adut.log'}")
    report = asyncio.run(soak(Plan(seed, tables, kills, storm_seconds=storm_seconds), folder))
    for name, value in report.figures.items():
        click.echo(f"{name}: {value}")
    for problem in report.problems:
        click.echo(f"PROBLEM {problem}")
    click.echo(f"{len(report.problems)} problems in {time.monotonic() - started:.0f} s")
    if report.problems:
        sys.exit(1)
    shutil.rmtree(folder)


main()
