"""Reading a message as a person does."""

import re
from collections.abc import Iterator
from typing import Any

from bot.ui.taps import Tap, parse_tap

_NOTICE = "⚠️"


def _walk(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for component in components:
        yield component
        yield from _walk(component.get("components", []))


class Screen:
    def __init__(self, components: list[dict[str, Any]], message: Any = None) -> None:
        self.message = message
        parts = list(_walk(components))
        self.text = "\n".join(part["content"] for part in parts if "content" in part)
        enabled = (part["custom_id"] for part in parts if "custom_id" in part and not part.get("disabled"))
        self.taps = [tap for custom_id in enabled if (tap := parse_tap(custom_id))]

    def doing(self, *actions: str) -> list[Tap]:
        return [tap for tap in self.taps if tap.action in actions]

    @property
    def table_id(self) -> int:
        return self.taps[0].table_id if self.taps else 0

    @property
    def is_panel(self) -> bool:
        return bool(self.doing("refresh"))

    @property
    def is_final(self) -> bool:
        return bool(self.doing("rematch"))

    @property
    def is_table(self) -> bool:
        return bool(self.doing("more", "rematch")) and not self.is_panel

    @property
    def has_notice(self) -> bool:
        return _NOTICE in self.text

    @property
    def state(self) -> tuple[list[str], list[Tap]]:
        """Without what is no part of the game: a refusal's notice, and deadlines that a restart moves."""
        lines = re.sub(r"<t:\d+", "", self.text).splitlines()
        return [line for line in lines if not line.startswith(_NOTICE)], self.taps
