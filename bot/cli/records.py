"""Defines the commands that read game records."""

import secrets
import sys

import click

_SEEDS = 2**63
_FILE_HELP = """FILE holds one record, or one a line; with - they come from standard input, and each is
answered as soon as it is whole. The exit status is 1 if a record is bad, and 2 if FILE cannot be read."""

_file = click.argument("file")
_json = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each record.")


@click.command(epilog=_FILE_HELP)
@_json
@_file
def replay(file: str, as_json: bool) -> None:
    """Check game records, and show their scores and legal moves."""
    from bot.cli import answers, conversation

    sys.exit(conversation.answer_each(file, answers.replay, as_json))


@click.command(epilog=_FILE_HELP)
@_json
@click.option(
    "--level",
    type=click.Choice(["easy", "normal", "strong"], case_sensitive=False),
    default="strong",
    show_default=True,
    help="How well the computer plays.",
)
@click.option("--seed", type=int, metavar="N", help="Give the same answer every time.")
@_file
def advise(file: str, as_json: bool, level: str, seed: int | None) -> None:
    """Show what the computer would do for each seat that may move."""
    from bot.cli import answers, conversation
    from bot.engine.computer import Level

    def answer(data: object) -> answers.Answer:
        own_seed = secrets.randbelow(_SEEDS) if seed is None else seed % _SEEDS
        return answers.advise(data, Level(level), own_seed)

    sys.exit(conversation.answer_each(file, answer, as_json))
