"""What goes wrong between the bot and Discord."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable
from enum import Enum

from tests.loopback.calls import Call, Reply, error
from tests.loopback.limits import too_many

# Past the bot's own timeout, so that the request lands on top of newer ones.
LATE_SECONDS = (11, 15)


class Fault(Enum):
    TOO_MANY = "429"
    ERROR = "5xx, not applied"
    ERROR_APPLIED = "5xx, applied"
    SILENCE = "no reply, not applied"
    SILENCE_APPLIED = "no reply, applied"
    SILENCE_APPLIED_LATE = "no reply, applied late"


class Faults:
    def __init__(self, seed: int, share: float, kinds: tuple[Fault, ...] = tuple(Fault)) -> None:
        """`share` of the requests about messages fail, each way as often. It may be changed at any time."""
        self.share = share
        self._kinds = kinds
        self.injected: Counter[str] = Counter()
        self.still_to_land = 0
        self._random = random.Random(seed)

    def pick(self, call: Call) -> Fault | None:
        if not (call.is_exempt or call.parts[0] == "channels") or self._random.random() >= self.share:
            return None
        return self._random.choice(self._kinds)

    def strike(self, fault: Fault, call: Call, apply: Callable[[], Reply]) -> Reply | None:
        """None if no reply is ever to come."""
        self.injected[fault.value] += 1
        if fault is Fault.TOO_MANY:
            return too_many(self._random.uniform(0.1, 2), not call.is_exempt and self._random.random() < 0.3)
        if fault in (Fault.ERROR_APPLIED, Fault.SILENCE_APPLIED):
            apply()
        if fault in (Fault.ERROR, Fault.ERROR_APPLIED):
            return error(self._random.choice([500, 502, 503, 504]), 0, "Server error")
        if fault is Fault.SILENCE_APPLIED_LATE:
            self.still_to_land += 1
            asyncio.get_running_loop().call_later(self._random.uniform(*LATE_SECONDS), self._land, apply)
        return None

    def _land(self, apply: Callable[[], Reply]) -> None:
        self.still_to_land -= 1
        apply()
