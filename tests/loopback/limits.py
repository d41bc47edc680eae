"""Discord's rate limits. Only the global one is published; the others are what bot authors report."""

import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from tests.loopback.calls import Call, Reply

_DISCORD_EPOCH = 1_420_070_400
_OLD_SECONDS = 3600
_WINDOWS_KEPT = 50_000


class Limit(NamedTuple):
    name: str
    requests: int
    seconds: float
    code: int = 0


GLOBAL = Limit("global", 50, 1)
TOKEN = Limit("token", 5, 2)
FOLLOW_UPS = Limit("follow-ups", 30, 60)
OLD_MESSAGE = Limit("old message", 3, 6, code=30046)
IN_CHANNEL = {"POST": Limit("send", 5, 5), "PATCH": Limit("edit", 5, 5), "DELETE": Limit("delete", 5, 1)}
ELSEWHERE = Limit("route", 50, 1)


class RateLimits:
    """A window opens with its first request, and closes after the limit's seconds."""

    def __init__(self, server_of: Callable[[str], str]) -> None:
        """Follow-ups share a limit if `server_of` gives the same for their tokens."""
        self._server_of = server_of
        self.refusals: Counter[str] = Counter()
        self._windows: dict[tuple[Limit, str], tuple[float, int]] = {}

    def admit(self, call: Call) -> Reply:
        """A 429, or else an empty reply with the headers for the real one."""
        headers = {}
        for limit, key in _limits_of(call, self._server_of):
            left, seconds = self._take(limit, key)
            if limit not in (GLOBAL, OLD_MESSAGE, FOLLOW_UPS):
                headers = {
                    "X-RateLimit-Bucket": limit.name,
                    "X-RateLimit-Limit": str(limit.requests),
                    "X-RateLimit-Remaining": str(max(0, left)),
                    "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
                    "X-RateLimit-Reset-After": f"{seconds:.3f}",
                }
            if left < 0:
                self.refusals[limit.name] += 1
                return too_many(seconds, limit is GLOBAL, limit.code, headers)
        return Reply(headers=headers)

    def _take(self, limit: Limit, key: str) -> tuple[int, float]:
        now = time.monotonic()
        if len(self._windows) > _WINDOWS_KEPT:
            self._windows = {name: window for name, window in self._windows.items() if window[0] > now}
        closes, left = self._windows.get((limit, key), (0, 0))
        if closes <= now:
            closes, left = now + limit.seconds, limit.requests
        self._windows[limit, key] = (closes, left - 1)
        return left - 1, closes - now + 0.001


def too_many(seconds: float, is_global: bool, code: int = 0, headers: dict[str, str] | None = None) -> Reply:
    body = {
        "message": "You are being rate limited.",
        "retry_after": seconds,
        "global": is_global,
        "code": code,
    }
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    ours = {"Via": "1.1 google", "Retry-After": str(int(seconds) + 1), "X-RateLimit-Scope": "user"}
    if is_global:
        ours |= {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
    return Reply(body, 429, (headers or {}) | ours)


def _limits_of(call: Call, server_of: Callable[[str], str]) -> list[tuple[Limit, str]]:
    match call.parts:
        case ["interactions", *_]:
            return []
        case ["webhooks", _, token] if call.method == "POST":
            return [(TOKEN, token), (FOLLOW_UPS, server_of(token))]
        case ["webhooks", _, token, *_]:
            return [(TOKEN, token)]
        case ["channels", channel, "messages", *message] if call.method in IN_CHANNEL:
            is_old = call.method == "PATCH" and _age(int(message[0])) >= _OLD_SECONDS
            return [(GLOBAL, ""), (IN_CHANNEL[call.method], channel), *[(OLD_MESSAGE, channel)] * is_old]
    return [(GLOBAL, ""), (ELSEWHERE, "/".join(call.parts[:2]))]


def _age(snowflake: int) -> float:
    return time.time() - _DISCORD_EPOCH - (snowflake >> 22) / 1000
