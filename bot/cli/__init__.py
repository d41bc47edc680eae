"""This package is the `adut` command.

Worker processes import this package again as they start, so each command imports what it needs when it runs.
"""

import click

from bot.cli.demo import demo
from bot.cli.hosting import backup, doctor, restore, run
from bot.cli.records import advise, replay


@click.group(
    commands=[run, demo, replay, advise, doctor, backup, restore],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="adut", prog_name="adut")
def main() -> None:
    """Adut hosts three trick-taking card games in Discord: Raub, Rikiki and Ninety-Nine."""
