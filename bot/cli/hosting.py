"""Defines the commands for whoever hosts the bot."""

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
    # As a container's first process, Python would ignore SIGTERM all through the slow imports.
    with stop.on_signals(), _in_one_sentence():
        from bot.hosting import token
        from bot.settings import Settings

        settings = Settings()
        token.require(settings)

        from bot.hosting import process

        sys.exit(process.run(settings, stop))


@click.command()
@click.option(
    "--online", is_flag=True, help="Also ask Discord about the install settings, commands and emoji."
)
@click.option(
    "--channel",
    type=click.IntRange(1, 2**63 - 1),
    metavar="ID",
    help="With --online: check the permissions there, then post, edit and delete sample messages.",
)
def doctor(online: bool, channel: int | None) -> None:
    """Check the settings and the database.

    Without --online it uses no network. It changes nothing, and works while the bot runs. The exit status is
    1 after a problem.
    """
    if channel and not online:
        raise click.UsageError("--channel posts in Discord, so it needs --online.")
    from bot.hosting.doctor import examine
    from bot.hosting.findings import Finding, Verdict

    verdicts = set()

    def report(finding: Finding) -> None:
        verdicts.add(finding.verdict)
        _say(f"{finding.verdict:8} {finding.words}")

    examine(report, online, channel)
    sys.exit(int(Verdict.PROBLEM in verdicts))


@click.command()
@click.argument("destination", required=False)
def backup(destination: str | None) -> None:
    """Copy the database, even while games run, and print the copy's path.

    DESTINATION is a new file, or a folder for a dated one. Without it the folder is "backups", beside the
    database. Nothing is ever overwritten.
    """
    from bot.hosting.backup import back_up
    from bot.settings import without_token

    with _tidily(), _in_one_sentence():
        _say(str(back_up(without_token().database, destination)))


@click.command()
@click.argument("file")
def restore(file: str) -> None:
    """Put a backup in the database's place. Stop the bot first.

    FILE is checked before anything changes; with -, it is read from standard input. The database that it
    replaces is kept beside it.
    """
    from bot.hosting import restore
    from bot.settings import without_token

    with _tidily(), _in_one_sentence():
        _say(restore.restore(without_token().database, file))


@contextmanager
def _tidily() -> Iterator[None]:
    """Makes SIGTERM an exception, so that what it cuts short is cleared away."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _say(line: str) -> None:
    """Prints a line, replacing the letters that the output's encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    click.echo(line.encode(encoding, "replace").decode(encoding))
