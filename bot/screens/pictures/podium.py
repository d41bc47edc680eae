"""The week's first three places."""

from collections.abc import Sequence
from typing import NamedTuple


class PodiumPlace(NamedTuple):
    place: int
    name: str
    caption: str


def podium(title: str, subtitle: str, steps: Sequence[PodiumPlace]) -> bytes:
    """Those who share a place stand equally high. The words arrive translated."""
    from bot.screens.pictures.podium_drawing import draw_podium

    return draw_podium(title, subtitle, sorted(steps, key=lambda step: step.place))
