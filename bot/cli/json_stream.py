"""Splits text into records, each as soon as it is whole, and goes on at the next one after broken JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from bot.decoding import UNREADABLE
from bot.engine.notation import quoted
from bot.engine.records import REQUIRED_KEYS, RecordError

MAX_CHARACTERS = 4_000_000
MAX_DEPTH = 64

_TOO_LONG = f"no whole record comes within the limit of {MAX_CHARACTERS:,} characters; the rest is not read"
_TOO_DEEP = f"a record may nest lists and objects {MAX_DEPTH} deep, and this one goes deeper"
_NOT_UNICODE = "the record has letters that cannot be read; save the file as UTF-8"
# Joined files leave byte-order marks and Ctrl-Z between records, and a chat leaves its code fence.
_GAP = re.compile(r"(?:[\s\ufeff\x1a]+|```(?:json[lc]?)?)*")
# A line may start a record if it opens with a brace, and not too many more open before one closes.
_OPENING = re.compile(r"\n[ \t\ufeff]*+(?=(?:\{[^{}]*+){1," + str(MAX_DEPTH) + r"}+(?!\{))")
_MORE_ON_THE_LINE = re.compile(r"[ \t]*[^\s{]")


def records_in(chunks: Iterable[str]) -> Iterator[tuple[int, object]]:
    """Yields each record's line, with its decoded JSON or the RecordError that says why there is none."""
    # The length limit counts from `since`, where the record began, or the search for one after broken JSON.
    text, first_line, at, since, is_searching = "", 1, 0, 0, False
    for chunk in chain(chunks, [None]):
        first_line += text.count("\n", 0, at)
        text, at, since = text[at:] + (chunk or ""), 0, since - at
        while True:
            if not is_searching:
                start = at = since = next(_GAP.finditer(text, at)).end()
            elif opening := _OPENING.search(text, at):
                start = opening.end()
            else:
                start, at = len(text), max(at, text.rfind("\n"))
            found = start < len(text) and _value_at(text, start, first_line, is_all=chunk is None)
            if not found or found[1] - start > MAX_CHARACTERS:
                break
            if is_searching and not _is_record(text, start):
                at = start
                continue
            value, at = found
            yield first_line + text.count("\n", 0, start), value
            is_searching, since = at == start, at
        if len(text) - since > MAX_CHARACTERS:
            yield first_line + text.count("\n", 0, at), RecordError(_TOO_LONG)
            return


def _value_at(text: str, start: int, first_line: int, is_all: bool) -> tuple[object, int] | None:
    """Returns a value and its end, or None while more text could complete it. Broken JSON ends at `start`."""
    try:
        value, end = _DECODER.raw_decode(text, start)
        if not _has_keys(value, len(REQUIRED_KEYS)) and _MORE_ON_THE_LINE.match(text, end):
            # A brace too many has ended the record early, and its remains are no second fault.
            raise json.JSONDecodeError("Extra data", text, end)
        if UNREADABLE in text[start:end]:
            return RecordError(_NOT_UNICODE), end
        return (RecordError(_TOO_DEEP) if _depth(value) > MAX_DEPTH else value), end
    except json.JSONDecodeError as error:
        # A line cut off after a bracket or a colon swallows the next record as one of its values.
        swallowed = text.rfind("\n{", start, error.pos + 1) + 1
        if (swallowed and _is_record(text, swallowed)) or (is_all and error.pos == len(text)):
            line = first_line + text.count("\n", 0, start)
            cause = f"broken JSON: the record that starts on line {line} stops before its end"
        # No token spans lines, so a fault on a finished line cannot be mended by what comes next.
        elif is_all or text.find("\n", error.pos) >= 0:
            cause = f"broken JSON on line {first_line + error.lineno - 1}: {_explained(error)}"
        else:
            return None
    except RecordError as error:
        return error, start
    except RecursionError:
        cause = _TOO_DEEP
    except ValueError:
        cause = "a number in the record has thousands of digits"
    return RecordError(cause), start


def _explained(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos : error.pos + 20].partition("\n")[0]
    if UNREADABLE in rest or "\0" in rest:
        return _NOT_UNICODE
    words = f"{error.msg.removesuffix(' at').lower()} at {quoted(rest) if rest else 'its end'}"
    if rest.startswith(("/", "#", "'", "]", "}")):
        return f"{words}; JSON has no comments, single quotes or trailing commas"
    return words


def _is_record(text: str, start: int) -> bool:
    """Most of the keys will do, since a record that lacks one deserves to be told so."""
    try:
        return _has_keys(json.JSONDecoder().raw_decode(text, start)[0], len(REQUIRED_KEYS) // 2 + 1)
    except (ValueError, RecursionError):
        return False


def _has_keys(value: object, count: int) -> bool:
    return isinstance(value, dict) and len(value.keys() & REQUIRED_KEYS) >= count


def _number(text: str) -> float:
    """JSON has one kind of number, and some programs write 21 as 21.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(members := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"the key {quoted(key)} is given twice; keep one")
    return members


def _depth(value: object) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return 0 if inner is None else 1 + max(map(_depth, inner), default=0)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)
