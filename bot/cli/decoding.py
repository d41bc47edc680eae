"""Bytes into text as they arrive, however an editor or a shell saved them."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator

_WINDOWS_FALLBACK = "adut-cp1250"


def _as_cp1250(error: UnicodeError) -> tuple[str, int]:
    """Only names can hold such bytes, and the games' players have Central European Windows."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1250", "replace"), error.end


codecs.register_error(_WINDOWS_FALLBACK, _as_cp1250)


def decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """Every line ends in a plain newline."""
    chunks = iter(chunks)
    head = b""
    for chunk in chunks:
        head += chunk
        # Two plain characters settle it, and a conversation may not send more before it is answered.
        if len(head) >= 4 or (len(head) >= 2 and head.isascii() and 0 not in head):
            break
    encoding = json.detect_encoding(head)
    errors = _WINDOWS_FALLBACK if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    yield decoder.decode(head)
    for chunk in chunks:
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)
