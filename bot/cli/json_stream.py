"""Splits text into records, each as soon as it is whole, and finds its feet again after broken JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.games.notation import quoted
from bot.games.records import REQUIRED_KEYS, RecordError

MAX_CHARACTERS = 4_000_000
MAX_DEPTH = 64

_TOO_LARGE = f"a record may be {MAX_CHARACTERS:,} characters long, and this one is longer"
_TOO_DEEP = f"a record may nest lists and objects {MAX_DEPTH} deep, and this one goes deeper"
# Files joined end to end leave their byte-order marks in the middle, and `copy` adds a Ctrl-Z.
# A record copied from a chat brings its code fence along.
_GAP = re.compile(r"(?:[\s\ufeff\x1a]+|```(?:json[lc]?)?)*")
_MORE_ON_THE_LINE = re.compile(r"[ \t]*[^\s{]")
# A line that may start a record: a lone brace, a brace and a record's key, or a line still arriving.
_LIKELY_START = re.compile(rf'\n[ \t\ufeff]*(?=\{{(?:\s*\n|.*"(?:rules|{"|".join(REQUIRED_KEYS)})"|.*\Z)|\Z)')
_PLAIN_WORDS = {
    "Expecting value": "a value is missing or misspelt",
    "Expecting property name": "a key in double quotes should come next",
    "Expecting ','": "a comma or a closing bracket is missing",
    "Expecting ':'": "a colon is missing",
    "Illegal trailing comma": "there is a comma too many",
    "Invalid control character": "a closing quote is missing, or there is a tab inside quotes",
    "Invalid \\": "a backslash inside quotes must be doubled",
    "Unterminated string": "a closing quote is missing",
    "Extra data": "something follows the end of the JSON value",
}


class Item(NamedTuple):
    line: int
    value: object
    """Decoded JSON, or the RecordError that says why there is none."""


def records_in(text: Iterable[str]) -> Iterator[Item]:
    stream = _Stream(text)
    lost = False
    while stream.skip_gap():
        line = stream.line
        try:
            value, fault = stream.take_value()
        except RecordError as error:
            if not lost:
                yield Item(line, error)
            lost = True
        else:
            # The wreck of a record may hold good JSON, such as a deal on a line of its own.
            if not lost or _is_record(value):
                lost = False
                yield Item(line, fault or value)
        if lost:
            stream.skip_to_likely_start()


def _is_record(value: object) -> bool:
    """Most of the keys will do: a record that lacks one deserves to be told so."""
    return isinstance(value, dict) and 2 * len(value.keys() & REQUIRED_KEYS) > len(REQUIRED_KEYS)


def _number(text: str) -> float:
    """JSON has one kind of number, and some programs write 21 as 21.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return any(isinstance(item, dict | list) for item in level)


class _Stream:
    def __init__(self, chunks: Iterable[str]) -> None:
        self.line = 1
        self._column = 0
        self._chunks = iter(chunks)
        self._text = ""
        self._repeated_keys: list[str] = []
        self._decoder = json.JSONDecoder(object_pairs_hook=self._object, parse_float=_number)

    def skip_gap(self) -> bool:
        """False at the end of the input."""
        while True:
            gap = _GAP.match(self._text)
            self._drop(gap.end() if gap else 0)
            if self._text:
                return True
            if not self._read():
                return False

    def skip_to_likely_start(self) -> None:
        while not (start := _LIKELY_START.search(self._text)):
            self._drop(len(self._text))
            if not self._read():
                return
        self._drop(start.end())

    def take_value(self) -> tuple[object, RecordError | None]:
        """The next value, and why it is refused although it is JSON. Raises if its end cannot be found."""
        ended = False
        while not (found := self._whole_value(ended)):
            if len(self._text) > MAX_CHARACTERS:
                raise RecordError(_TOO_LARGE)
            ended = not self._read()
        value, end = found
        has_every_key = isinstance(value, dict) and all(key in value for key in REQUIRED_KEYS)
        if not has_every_key and _MORE_ON_THE_LINE.match(self._text, end):
            raise self._broken(json.JSONDecodeError("Extra data", self._text, end))
        self._drop(end)
        if end > MAX_CHARACTERS:
            return value, RecordError(_TOO_LARGE)
        if self._repeated_keys:
            return value, RecordError(f"the key {quoted(self._repeated_keys[0])} is given twice; keep one")
        return value, RecordError(_TOO_DEEP) if _is_too_deep(value) else None

    def _whole_value(self, ended: bool) -> tuple[object, int] | None:
        """None while more text could complete it."""
        text = self._text
        self._repeated_keys.clear()
        try:
            value, end = self._decoder.raw_decode(text)
        except json.JSONDecodeError as error:
            if self._runs_into_a_record(error.pos) or (ended and error.pos == len(text)):
                raise RecordError(
                    f"broken JSON: the record that starts on line {self.line} stops before its end"
                ) from None
            # No token spans lines, so a fault on a finished line cannot be mended by what comes next.
            if ended or text.find("\n", error.pos) >= 0:
                raise self._broken(error) from None
            return None
        except RecursionError:
            raise RecordError(_TOO_DEEP) from None
        except ValueError:
            raise RecordError("a number in the record has thousands of digits") from None
        whole = ended or isinstance(value, dict | list) or text.find("\n", end) >= 0
        return (value, end) if whole else None

    def _runs_into_a_record(self, position: int) -> bool:
        """A line cut off after a bracket or a colon would swallow the next record as one of its values."""
        start = self._text.rfind("\n{", 0, position + 1)
        if start < 0:
            return False
        try:
            return _is_record(self._decoder.raw_decode(self._text, start + 1)[0])
        except (ValueError, RecursionError):
            return False

    def _broken(self, error: json.JSONDecodeError) -> RecordError:
        line = self.line + error.lineno - 1
        column = error.colno + (self._column if error.lineno == 1 else 0)
        cause = next((words for key, words in _PLAIN_WORDS.items() if error.msg.startswith(key)), error.msg)
        before, rest = self._text[: error.pos].rstrip(), self._text[error.pos :]
        if before.endswith(",") and rest.startswith(("}", "]")):
            cause = _PLAIN_WORDS["Illegal trailing comma"]
        elif rest.startswith(("//", "/*", "#")):
            cause = "JSON has no comments"
        elif not before:
            cause = f'a record starts with "{{", not {quoted(self._text[0])}'
        return RecordError(f"broken JSON at line {line}, column {column}: {cause}")

    def _object(self, pairs: list[tuple[str, object]]) -> dict[str, object]:
        members = dict(pairs)
        if len(members) < len(pairs):
            self._repeated_keys.append(Counter(key for key, _ in pairs).most_common(1)[0][0])
        return members

    def _read(self) -> bool:
        chunk = next(self._chunks, None)
        self._text += chunk or ""
        return chunk is not None

    def _drop(self, count: int) -> None:
        gone, self._text = self._text[:count], self._text[count:]
        self.line += gone.count("\n")
        self._column = len(gone.rpartition("\n")[2]) + (0 if "\n" in gone else self._column)
