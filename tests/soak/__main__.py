"""`make soak`. It exits with 1 if any check fails, and then keeps the database and the logs."""

import asyncio
import shutil
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tests.soak.plan import SHORT, Plan
from tests.soak.plants import PLANTS
from tests.soak.run import soak


@click.command()
@click.option("--short", is_flag=True, help="The run that the tests make.")
@click.option(
    "--plant", type=click.Choice(list(PLANTS)), help="Put this fault into the bot: the soak must fail."
)
@click.option("--seed", type=int)
@click.option("--tables", type=int)
@click.option("--kills", type=int)
@click.option("--storm-seconds", type=float)
def main(short: bool, **options: Any) -> None:
    """Plays against the real process while it is killed and Discord fails."""
    plan = replace(
        SHORT if short else Plan(), **{name: one for name, one in options.items() if one is not None}
    )
    folder, started = Path(tempfile.mkdtemp(prefix="adut-soak-")), time.monotonic()
    click.echo(f"The bot's log is {folder / 'adut.log'}")
    report = asyncio.run(soak(plan, folder))
    for name, value in report.figures.items():
        click.echo(f"{name}: {value}")
    for problem in report.problems:
        click.echo(f"PROBLEM {problem}")
    click.echo(f"{len(report.problems)} problems in {time.monotonic() - started:.0f} s")
    if report.problems:
        sys.exit(1)
    shutil.rmtree(folder)


main()
