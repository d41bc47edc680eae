"""Spaces out logins, since Discord resets the token of a bot that logs in 1,000 times a day."""

import contextlib
import hashlib
import json
from pathlib import Path

from discord import SessionStartLimits

from bot.clock import MINUTE

_FIRST_SECONDS = 2
_LONGEST_SECONDS = 5 * MINUTE
# A run that lasts this long is no part of a crash loop.
STEADY_SECONDS = 10 * MINUTE
_FEW_LOGINS = 100


def delay_after(failures: int) -> float:
    return min(_FIRST_SECONDS * 2.0 ** min(failures - 1, 20), _LONGEST_SECONDS) if failures else 0


def delay_within(limits: SessionStartLimits) -> float:
    """Spreads the day's last logins over the rest of it, whatever used up the others."""
    if limits.remaining > min(_FEW_LOGINS, limits.total // 10):
        return 0
    return limits.reset_after / 1000 / max(1, limits.remaining)


class FailedRuns:
    """Counts in a file how many runs in a row ended in an error, so that a supervisor's restarts slow down.

    A run that is killed or stopped writes nothing, and so delays nothing. A new token starts afresh.
    """

    def __init__(self, database: Path, token: str) -> None:
        self._path = Path(f"{database}.failures")
        self._token = hashlib.sha256(token.encode()).hexdigest()[:12]

    def delay(self, now: float) -> float:
        count, last = self._read()
        # A clock that was set back must not stretch the wait.
        return max(0, delay_after(count) - max(0, now - last))

    def add(self, now: float) -> None:
        count, last = self._read()
        in_a_row = count + 1 if now - last < _LONGEST_SECONDS + STEADY_SECONDS else 1
        with contextlib.suppress(OSError):
            self._path.write_text(json.dumps([self._token, in_a_row, now]))

    def clear(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()

    def _read(self) -> tuple[int, float]:
        with contextlib.suppress(OSError, ValueError, TypeError):
            token, count, last = json.loads(self._path.read_text())
            if token == self._token:
                return int(count), float(last)
        return 0, 0
