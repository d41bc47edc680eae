"""A simulated Discord that notes each tap, and whether the bot said that it counted."""

from dataclasses import dataclass
from typing import Any

from benchmarks.loopback.calls import Call, Reply
from benchmarks.loopback.simulated import Simulated
from benchmarks.soak.screens import Screen
from bot.ui.taps import Tap

_UPDATE = 7


@dataclass
class Tapped:
    user_id: int
    tap: Tap
    answer: Screen | None = None
    """What the tapped message was redrawn as."""


class Witness(Simulated):
    def __init__(self) -> None:
        super().__init__()
        self.taps: dict[str, Tapped] = {}
        self.live_panels: set[tuple[int, int]] = set()
        """The table and the person of each panel that the present process has answered a tap on."""
        self.rejections: list[str] = []

    def press(self, user_id: int, screen: Screen, tap: Tap) -> None:
        self.taps[self.tap(user_id, screen.message, str(tap))] = Tapped(user_id, tap)

    def answer(self, call: Call) -> Reply:
        reply = super().answer(call)
        if reply.status == 501 or (reply.status == 400 and reply.body["code"] == 50035):
            self.rejections.append(f"{call.method} {call.path}: {reply.body}")
        tapped = self.taps.get(call.parts[2]) if call.is_exempt else None
        if tapped and reply.status == 200 and (components := _redrawing(call)) and not tapped.answer:
            tapped.answer = Screen(components)
            if tapped.answer.is_panel:
                self.live_panels.add((tapped.tap.table_id, tapped.user_id))
        return reply


def _redrawing(call: Call) -> list[dict[str, Any]] | None:
    is_update = call.parts[0] == "interactions" and call.body["type"] == _UPDATE
    return call.body["data"]["components"] if is_update else None
