"""Writes the log to standard error, with every token hidden."""

import logging
import re
import sys

import aiohttp

_HIDDEN = "[hidden]"
# An interaction's token is in its URLs, and is "interaction:" and more in base64.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+|aW50ZXJhY3Rpb246[\w-]+")
_IRRELEVANT = ("voice will NOT be supported", "message content intent", "logging in using static token")


class Redacting(logging.Formatter):
    """Hides tokens in the finished text, so that tracebacks and other libraries' lines are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, _HIDDEN)
        return _INTERACTION_TOKEN.sub(rf"\1{_HIDDEN}", text)


def set_up(token: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Redacting(token))
    handler.addFilter(_tidy)
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.captureWarnings(True)


def cause_of(error: BaseException) -> str:
    """Names the cause in a few words, since an outage's error page may run to screens of HTML."""
    if status := getattr(error.__cause__, "status", None) or getattr(error, "status", None):
        return f"HTTP {status}"
    return " ".join(str(error).split())[:200] or type(error).__name__


def _tidy(record: logging.LogRecord) -> bool:
    if not record.name.startswith("discord"):
        return True
    error = record.exc_info and record.exc_info[1]
    if record.name == "discord.shard" and isinstance(error, OSError | aiohttp.ClientError):
        # discord.py reconnects by itself, so a lost connection is worth a line but no traceback.
        record.msg, record.args = f"{record.getMessage()} ({cause_of(error)})", None
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
    return not any(words in str(record.msg) for words in _IRRELEVANT)
