"""The loopback's faults, with word of each to the witness, and a lost reply that can be ordered."""

from collections.abc import Callable

from tests.loopback.calls import Call, Reply, error
from tests.loopback.faults import Fault, Faults
from tests.soak.plan import Plan
from tests.soak.witness import Witness


class Weather(Faults):
    def __init__(self, plan: Plan, world: Witness) -> None:
        """It starts fair: `share` is 0."""
        super().__init__(plan.seed, 0, plan.faults)
        self._world = world
        self.doomed: set[str] = set()
        """The next post to each of these paths takes effect, and the bot is told that it failed."""

    def pick(self, call: Call) -> Fault | None:
        self._world.arrived(call)
        return Fault.ERROR_APPLIED if self._is_doomed(call) else super().pick(call)

    def strike(self, fault: Fault, call: Call, apply: Callable[[], Reply]) -> Reply | None:
        def apply_unheard() -> Reply:
            self._world.reply_lost(call, reply := apply())
            return reply

        reply = super().strike(fault, call, apply_unheard)
        if not self._is_doomed(call):
            return reply
        self.doomed.remove(call.path)
        # The one status that discord.py does not retry by itself.
        return error(503, 0, "Server error")

    def _is_doomed(self, call: Call) -> bool:
        return call.method == "POST" and call.path in self.doomed
