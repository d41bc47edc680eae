"""People's names are their own text, and must stay text."""

import re
import unicodedata
from functools import lru_cache

_LONGEST = 20
_JOINER = "\u200d"
_BREAK = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]")
# After these, an invisible break stops mentions, links, invites, list numbers and :emoji: from forming.
_TRIGGERS = re.compile(r"[@:]|\.(?=\w)|(?<=\d)\.")


def plain_name(name: str, longest: int = _LONGEST) -> str:
    """On one line, with nothing that turns the text around, and short enough for a phone."""
    kept = (c for c in " ".join(name.split()) if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf"))
    plain = "".join(kept).strip() or "?"
    return plain if len(plain) <= longest else plain[: longest - 1].rstrip() + "…"


@lru_cache(maxsize=8192)
def escaped_name(name: str) -> str:
    """For a message, where markdown and links would otherwise come alive."""
    return _TRIGGERS.sub(rf"\g<0>{_BREAK}", _MARKDOWN.sub(r"\\\g<0>", plain_name(name)))


def column_name(name: str, width: int) -> str:
    """For a code block, where nothing can be escaped and every character must be one column wide."""
    narrow = (
        c
        for c in unicodedata.normalize("NFKC", name)
        if unicodedata.category(c)[0] in "LN" and unicodedata.east_asian_width(c) not in "WF" and c < "\u0590"
    )
    return "".join(narrow)[:width]
