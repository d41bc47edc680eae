"""Bytes into text, for records and .env alike."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain


def decoded(chunks: Iterable[bytes], errors: str) -> Iterator[str]:
    """UTF-8, -16 or -32, as it arrives, with plain line ends."""
    chunks, head = iter(chunks), b""
    # Four bytes tell the encoding, but a conversation that says {} sends no more until it is answered.
    while len(head) < 4 and b"}" not in head and (chunk := next(chunks, b"")):
        head += chunk
    text = codecs.iterdecode(chain([head], chunks), json.detect_encoding(head), errors)
    return map(io.IncrementalNewlineDecoder(None, translate=True).decode, text)
