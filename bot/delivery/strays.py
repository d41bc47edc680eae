"""Recognising a table's own messages in its channel, including those whose posting was never confirmed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from bot.ui.table import ON_TABLE
from bot.ui.taps import Tap, parse_tap


class Sighting(NamedTuple):
    message_id: int
    table_id: int
    is_ping: bool


def recognise(message_id: int, components: Iterable[Mapping[str, Any]]) -> Sighting | None:
    """For a public message of the bot's: which table's message or ping it is, if either."""
    for tap in _taps(components):
        if tap.action in ("join", "hand", "rematch"):
            return Sighting(message_id, tap.table_id, tap.action == "hand" and tap.choice != ON_TABLE)
    return None


def _taps(components: Iterable[Mapping[str, Any]]) -> Iterator[Tap]:
    for component in components:
        if tap := parse_tap(component.get("custom_id") or ""):
            yield tap
        yield from _taps(component.get("components", ()))
