"""Rations the follow-ups that the bot can do without."""

from collections import deque

from bot.clock import MINUTE, Clock

# A server may have only about 30 a minute, and one past that waits for up to a minute while a clock runs.
# The other half is for those that have no alternative, and for what the last process used.
_A_MINUTE = 15


class SpareFollowUps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._taken: deque[tuple[float, int]] = deque()

    def take(self, guild_id: int) -> bool:
        """Says whether that server has a follow-up to spare, which then counts as sent."""
        now = self._clock.steady()
        while self._taken and self._taken[0][0] <= now - MINUTE:
            self._taken.popleft()
        if sum(taker == guild_id for _, taker in self._taken) >= _A_MINUTE:
            return False
        self._taken.append((now, guild_id))
        return True
