"""People's names are their own text, and must stay text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

COMPUTER_MARK = "🤖"

_LONGEST = 20
# Discord allows 32 letters, and each may be a wide one.
_LONGEST_IN_DISCORD = 64
_JOINER = "\u200d"
_BREAK = "\u200b"
_ISOLATED = "\u2068{}\u2069"
# Unicode counts these as letters or signs, but they draw as nothing.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
_MARKS_A_LETTER = 2
# These Cyrillic and Greek letters are drawn like Latin ones.
_AS_LATIN = str.maketrans(
    "АВЕКМНОРСТУХЅІЈԚԜЁЇаеорсухѕіјһԁԛԝёїΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυ",
    "ABEKMHOPCTYXSIJQWËÏaeopcyxsijhdqwëïABEZHIKMNOPTYXaikvopu",
)
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]")
# After these, an invisible break stops mentions, links, invites, list numbers and :emoji: from forming.
_TRIGGERS = re.compile(r"[@:]|\.(?=\w)|(?<=\d)\.")


def is_visible(name: str) -> bool:
    return any(unicodedata.category(c)[0] not in "CMZ" for c in _BLANK.sub("", name))


def plain_name(name: str, longest: int = _LONGEST) -> str:
    """Returns one line of `longest` letters at most, with nothing that reverses text or piles up on it."""
    if not is_visible(name):
        return "?"
    letters: list[str] = []
    for c in " ".join(_BLANK.sub(" ", name).split()):
        if c == _JOINER or unicodedata.category(c)[0] == "M":
            if letters and len(letters[-1]) <= _MARKS_A_LETTER:
                letters[-1] += c
        elif unicodedata.category(c) not in ("Cc", "Cf"):
            letters.append(c)
    if sum(map(_width, letters)) <= longest:
        return "".join(letters).strip()
    while sum(map(_width, letters)) >= longest:
        letters.pop()
    return "".join(letters).strip() + "…"


def _width(letter: str) -> int:
    return 2 if unicodedata.east_asian_width(letter[0]) in "WF" else 1


def are_alike(one: str, other: str) -> bool:
    return _look(plain_name(one)) == _look(plain_name(other))


def _look(name: str) -> str:
    return unicodedata.normalize("NFKC", name).translate(_AS_LATIN).casefold()


def shortened(names: Sequence[str], longest: int) -> list[str]:
    """Returns plain names. Long ones that begin alike lose their middle, and keep what differs."""
    whole = [plain_name(name, _LONGEST_IN_DISCORD) for name in names]
    cut = [plain_name(name, longest) for name in whole]

    def told_apart(name: str, short: str) -> str:
        alike = [other for other, its in zip(whole, cut, strict=True) if _look(its) == _look(short)]
        shared = [_shared_start(name, other) for other in alike if _look(other) != _look(name)]
        if not shared or short == name:
            return short
        head = plain_name(name, longest // 2)
        room = longest - sum(map(_width, head))
        # The word that differs is shown from its start, if that leaves room for the difference.
        word = name.rfind(" ", 0, max(shared) + 1) + 1
        is_near = sum(map(_width, name[word : max(shared) + 1])) < room
        return head + plain_name(name[word if is_near else max(shared) - 1 :], room)

    return list(map(told_apart, whole, cut))


def _shared_start(one: str, other: str) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def distinct(names: Sequence[str], longest: int = _LONGEST) -> list[str]:
    """Returns plain names, and numbers any that would read like another."""
    plain = [plain_name(name, longest) for name in names]
    looks = list(map(_look, plain))
    numbered = [
        name if looks.count(look) == 1 else f"{plain_name(name, longest - 2)} {at}"
        for at, (name, look) in enumerate(zip(plain, looks, strict=True), 1)
    ]
    if len(set(map(_look, numbered))) == len(names):
        return numbered
    return [f"{plain_name(name, longest - 2)} {at}" for at, name in enumerate(plain, 1)]


@lru_cache(maxsize=8192)
def escaped_name(name: str) -> str:
    """Escapes a name for a message, where markdown and links would otherwise come alive."""
    escaped = _TRIGGERS.sub(rf"\g<0>{_BREAK}", _MARKDOWN.sub(r"\\\g<0>", plain_name(name)))
    # Left loose, Arabic or Hebrew would draw the numbers after it to its own side.
    reads_leftward = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in escaped)
    return _ISOLATED.format(escaped) if reads_leftward else escaped
