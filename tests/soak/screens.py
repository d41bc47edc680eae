"""Reading a message as a person does."""

import re
from collections.abc import Iterator
from typing import Any

from bot.engine.cards import Hand
from bot.engine.notation import parse_cards
from bot.screens.taps import Tap, parse_tap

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
        self.has_picked_too_many = any(
            re.match(r"Put \d+ cards? back", part.get("label", "")) for part in parts
        )
        enabled = (part["custom_id"] for part in parts if "custom_id" in part and not part.get("disabled"))
        self.taps = [tap for custom_id in enabled if (tap := parse_tap(custom_id))]

    def doing(self, *actions: str) -> list[Tap]:
        return [tap for tap in self.taps if tap.action in actions]

    @property
    def table_id(self) -> int:
        return self.taps[0].target if self.taps else 0

    @property
    def is_panel(self) -> bool:
        return bool(self.doing("refresh"))

    @property
    def is_hand(self) -> bool:
        return bool(self.doing("refresh", "move", "ahead", "try", "pick", "daily_refresh") or self.others)

    @property
    def others(self) -> set[str]:
        """The reader is "You" among the points, so whoever is named there is somebody else."""
        points = re.search(r"^-# Points.*?: (.*\*\*You\*\*.*)", self.text, re.MULTILINE)
        return set(re.findall(r"\w+", points[1])) if points else set()

    @property
    def picked(self) -> Hand:
        """The cards that are marked for an exchange or a bid."""
        return next((parse_cards(tap.choice)[1:] for tap in self.doing("pick")), ())

    @property
    def is_final(self) -> bool:
        return bool(self.doing("review"))

    @property
    def is_table(self) -> bool:
        return bool(self.doing("more", "review")) and not self.is_panel

    @property
    def notice(self) -> str | None:
        """A pick that the trick has barred is part of the game, and no notice."""
        found = re.search(f"{_NOTICE} (?!You picked)(.*)", self.text)
        return found and found[1]

    @property
    def state(self) -> tuple[list[str], list[Tap]]:
        """Without what is no part of the game: deadlines that a restart moves, and links."""
        return re.sub(r"<t:\d+|https://\S+", "", self.text).splitlines(), self.taps
