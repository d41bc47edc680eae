"""The commands for whoever hosts the bot."""

import signal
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


@click.command()
def doctor() -> None:
    """Check the settings and the database.

    It uses no network, changes nothing, and works while the bot runs. The exit status is 1 after a problem.
    """
    from bot.hosting.doctor import Verdict, findings

    verdicts = set()
    for verdict, words in findings():
        verdicts.add(verdict)
        _say(f"{verdict:8} {words}")
    sys.exit(int(Verdict.PROBLEM in verdicts))


@click.command()
@click.argument("destination", required=False)
def backup(destination: str | None) -> None:
    """Copy the database, even while games run, and print the copy's path.

    DESTINATION is a new file, or a folder for a dated one. Without it the folder is "backups", beside the
    database. Nothing is ever overwritten.
    """
    from bot.hosting.backup import back_up
    from bot.settings import Settings

    # As an exception, so that a copy cut short is cleared away.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with _in_one_sentence():
            _say(str(back_up(Settings().database, destination)))
    finally:
        signal.signal(signal.SIGTERM, before)


def _say(line: str) -> None:
    """A path may hold letters that the output's encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    click.echo(line.encode(encoding, "replace").decode(encoding))
