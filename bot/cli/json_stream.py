"""Splits text into records, each as soon as it is whole, and finds its feet again after broken JSON."""

import json
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator

from bot.engine.notation import quoted
from bot.engine.records import REQUIRED_KEYS, RecordError

MAX_CHARACTERS = 4_000_000
MAX_DEPTH = 64

_TOO_LARGE = (
    f"a record may be {MAX_CHARACTERS:,} characters long, and this one is longer; the rest is not read"
)
_NO_RECORD = f"no record follows within {MAX_CHARACTERS:,} characters; the rest is not read"
_TOO_DEEP = f"a record may nest lists and objects {MAX_DEPTH} deep, and this one goes deeper"
# Files joined end to end leave their byte-order marks in the middle, and `copy` adds a Ctrl-Z.
# A record copied from a chat brings its code fence along.
_GAP = re.compile(r"(?:[\s\ufeff\x1a]+|```(?:json[lc]?)?)*")
_MORE_ON_THE_LINE = re.compile(r"[ \t]*[^\s{]")
# A string, which cannot span lines; a line's start, with the brace that it may open with; or a bracket.
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.?)*+"?|\n[ \t\ufeff]*+\{?|[][{}]')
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


def records_in(text: Iterable[str]) -> Iterator[tuple[int, object]]:
    """Each one's line, and its decoded JSON or the RecordError that says why there is none."""
    stream = _Stream(text)
    while stream.skip_gap():
        line = stream.line
        try:
            yield line, stream.take_value()
        except RecordError as error:
            yield line, error
            if error.cause == _TOO_LARGE:
                return
            if not stream.skip_to_record():
                yield line, RecordError(_NO_RECORD)
                return


def _is_record(text: str, start: int) -> bool:
    """Most of the keys will do: a record that lacks one deserves to be told so."""
    try:
        keys = json.JSONDecoder().raw_decode(text, start)[0].keys()
    except (ValueError, RecursionError):
        return False
    return 2 * len(keys & REQUIRED_KEYS) > len(REQUIRED_KEYS)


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


class _Stream:
    def __init__(self, chunks: Iterable[str]) -> None:
        self.line, self._column = 1, 0
        self._chunks = iter(chunks)
        self._text, self._at = "", 0
        self._decode = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number).raw_decode

    def skip_gap(self) -> bool:
        """False at the end of the input."""
        while True:
            self._advance(next(_GAP.finditer(self._text, self._at)).end())
            if self._at < len(self._text) or not self._read():
                return self._at < len(self._text)

    def take_value(self) -> object:
        # A window that doubles keeps the work in proportion to the value, whatever follows it.
        size, ended = 1024, False
        while not (found := self._whole_value(window := self._text[self._at : self._at + size], ended)):
            if len(window) > MAX_CHARACTERS:
                raise RecordError(_TOO_LARGE)
            if len(window) == size:
                size = min(2 * size, MAX_CHARACTERS + 1)
            else:
                ended = not self._read()
        value, end = found
        has_every_key = isinstance(value, dict) and all(key in value for key in REQUIRED_KEYS)
        if not has_every_key and _MORE_ON_THE_LINE.match(self._text, self._at + end):
            raise self._broken(json.JSONDecodeError("Extra data", window, end))
        if end > MAX_CHARACTERS:
            raise RecordError(_TOO_LARGE)
        self._advance(self._at + end)
        return value

    def skip_to_record(self) -> bool:
        """Matches brackets until a pair that starts a line holds a record. Returns False on giving up."""
        opened: deque[int] = deque(maxlen=MAX_DEPTH)  # Where, or -1 for any but a line's first brace.
        scanned, skipped = self._at, 0
        while True:
            for token in _TOKEN.finditer(self._text, scanned):
                if token[0] in "]}":
                    start = opened.pop() if opened else -1
                    if start >= 0 and _is_record(self._text[start : token.end()], 0):
                        self._advance(start)
                        return True
                elif token.end() == len(self._text):
                    break  # More of it may be on its way.
                elif token[0][0] != '"' and token[0][-1] in "[{":
                    opened.append(token.end() - 1 if len(token[0]) > 1 else -1)
                scanned = token.end()
            kept = max(len(self._text) - MAX_CHARACTERS, next((at for at in opened if at >= 0), scanned))
            if skipped + len(self._text) - self._at > MAX_CHARACTERS:
                return False
            skipped += kept - self._at
            self._advance(kept)
            if not self._read():
                self._text = ""
                return True
            opened, scanned = deque((at - kept for at in opened), MAX_DEPTH), max(0, scanned - kept)

    def _whole_value(self, text: str, ended: bool) -> tuple[object, int] | None:
        """None while more text could complete it."""
        try:
            value, end = self._decode(text)
            if _depth(value) > MAX_DEPTH:
                return RecordError(_TOO_DEEP), end
        except json.JSONDecodeError as error:
            # A line cut off after a bracket or a colon swallows the next record as one of its values.
            start = text.rfind("\n{", 0, error.pos + 1)
            if (start >= 0 and _is_record(text, start + 1)) or (ended and error.pos == len(text)):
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
        return (value, end) if ended or text[0] in "[{" or text.find("\n", end) >= 0 else None

    def _broken(self, error: json.JSONDecodeError) -> RecordError:
        column = error.colno + (self._column if error.lineno == 1 else 0)
        cause = next((words for key, words in _PLAIN_WORDS.items() if error.msg.startswith(key)), error.msg)
        before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
        if before.endswith(",") and rest.startswith(("}", "]")):
            cause = _PLAIN_WORDS["Illegal trailing comma"]
        elif rest.startswith(("//", "/*", "#")):
            cause = "JSON has no comments"
        elif not before:
            cause = f'a record starts with "{{", not {quoted(rest[0])}'
        return RecordError(f"broken JSON at line {self.line + error.lineno - 1}, column {column}: {cause}")

    def _read(self) -> bool:
        chunk = next(self._chunks, None)
        self._text, self._at = self._text[self._at :] + (chunk or ""), 0
        return chunk is not None

    def _advance(self, to: int) -> None:
        gone, self._at = self._text[self._at : to], to
        self.line += gone.count("\n")
        self._column = len(gone.rpartition("\n")[2]) + (0 if "\n" in gone else self._column)
