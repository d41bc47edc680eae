"""Reads records from a file or standard input, and prints each one's answer at once."""

import errno
import io
import json
import os
import sys
from collections.abc import Callable, Iterator

import click

from bot.cli.answers import Answer, refusal
from bot.cli.json_stream import records_in
from bot.decoding import decoded
from bot.engine.notation import printable
from bot.engine.records import RecordError

_CHUNK_BYTES = 256 * 1024


class _Unusable(click.ClickException):
    exit_code = 2


def answer_each(path: str, answer: Callable[[object], Answer], as_json: bool) -> int:
    """Returns the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    status = count = 0
    for count, (line, value) in enumerate(records_in(decoded(_chunks(path))), 1):
        try:
            reply = refusal(value) if isinstance(value, RecordError) else answer(value)
        except RecordError as error:
            reply = refusal(error)
        if "error" in reply.data:
            status = 1
        _print(reply, as_json, f"\nRecord {count}, from line {line}\n" if count > 1 else "")
    # A conversation may end before it starts, but an empty file is a mistake.
    if not count and path != "-":
        _print(refusal(RecordError("the file is empty: it holds no record")), as_json)
        return 1
    return status


def _chunks(path: str) -> Iterator[bytes]:
    if path == "-" and sys.stdin is None:
        raise _Unusable("cannot read standard input: it is closed")
    try:
        with click.open_file(path, "rb") as file:
            # read() would wait for a full chunk.
            while chunk := file.read1(_CHUNK_BYTES):  # type: ignore[attr-defined]
                yield chunk
    except OSError as error:
        raise _Unusable(f"cannot read {printable(path)}: {error.strerror}") from None


def _print(reply: Answer, as_json: bool, heading: str = "") -> None:
    try:
        print(json.dumps(reply.data) if as_json else heading + "\n".join(reply.lines), flush=True)
    except OSError as error:
        # Python would try the unwritten rest again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Whoever was reading has had enough. Windows reports that as EINVAL.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise click.exceptions.Exit(1) from None
        raise _Unusable(f"cannot write the answer: {error.strerror}") from None
