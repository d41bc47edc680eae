"""The commands for whoever hosts the bot."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click


@contextmanager
def _in_one_sentence() -> Iterator[None]:
    from bot.hosting.errors import CannotRun
    from bot.settings import BadSetting
    from bot.store.schema import UnusableDatabase

    try:
        yield
    except (BadSetting, CannotRun, UnusableDatabase) as error:
        click.echo(error, err=True)
        sys.exit(1)


@click.command()
def run() -> None:
    """Connect to Discord and host games, until Ctrl-C or SIGTERM.

    Settings come from the environment, or from a .env file in this folder. Only DISCORD_TOKEN is needed.
    """
    from bot.hosting.stopping import Stop

    stop = Stop()
    # Before the slow imports: as a container's first process, Python would ignore SIGTERM until then.
    with stop.on_signals(), _in_one_sentence():
        from bot.hosting import token
        from bot.settings import Settings

        settings = Settings()
        token.require(settings)

        from bot.hosting import process

        sys.exit(process.run(settings, stop))
