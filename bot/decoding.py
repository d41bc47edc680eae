"""Turns bytes into text, for records and settings alike."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain

# This stands for bytes that cannot be read. No sound file decodes to it, whereas a name may hold U+FFFD.
UNREADABLE = "\udcff"
codecs.register_error("adut-mark", lambda error: (UNREADABLE, error.end))


def decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """Decodes UTF-8, UTF-16 or UTF-32 as it arrives, and makes every line end a newline."""
    chunks, head = iter(chunks), b""
    # Four bytes tell the encoding, but a conversation that says {} sends no more until it is answered.
    while len(head) < 4 and b"}" not in head and (chunk := next(chunks, b"")):
        head += chunk
    text = codecs.iterdecode(chain([head], chunks), json.detect_encoding(head), "adut-mark")
    return map(io.IncrementalNewlineDecoder(None, translate=True).decode, text)
