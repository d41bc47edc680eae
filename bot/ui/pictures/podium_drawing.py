"""Draws the podium."""

from collections.abc import Sequence

from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.lettering import drawable, drawable_name, halved
from bot.ui.pictures.theme import FELT, GOLD, LARGE, LINE, MARGIN, MEDIUM, MUTED, SMALL, WIDTH

_HEIGHT = 720
_FLOOR = _HEIGHT - MARGIN - 10
_SPACE = 12
_WIDEST_STEP = 420
_NAME_SIZE = 42
_BLOCKS = {1: (300, GOLD), 2: (248, "#d3dae0"), 3: (196, "#e3a16b")}


def draw_podium(title: str, subtitle: str, steps: Sequence[tuple[int, str, str]]) -> bytes:
    """The steps come best first."""
    canvas = Canvas(_HEIGHT)
    canvas.text(WIDTH / 2, 66, title, LARGE, bold=True, align="m")
    canvas.text(WIDTH / 2, 128, subtitle, MEDIUM, MUTED, align="m")
    if len(steps) == 3:
        steps = (steps[1], steps[0], steps[2])
    pitch = min(_WIDEST_STEP, (WIDTH - 2 * MARGIN) // max(len(steps), 1))
    left = (WIDTH - pitch * len(steps) + _SPACE) // 2
    for column, step in enumerate(steps):
        _draw_step(canvas, left + column * pitch, pitch - _SPACE, *step)
    canvas.box(MARGIN, _FLOOR, WIDTH - 2 * MARGIN, 14, LINE, radius=7)
    return canvas.png(_HEIGHT)


def _draw_step(canvas: Canvas, left: int, width: int, place: int, name: str, caption: str) -> None:
    height, colour = _BLOCKS[min(place, 3)]
    top, centre, room = _FLOOR - height, left + width / 2, width - 16
    canvas.box(left, top, width, height, colour, radius=18)
    canvas.box(left, _FLOOR - 18, width, 18, colour)
    canvas.text(centre, top + 56, str(place), 84, FELT, bold=True, align="m", room=room)
    for row, line in enumerate(halved(drawable(caption), room, SMALL)):
        canvas.text(centre, top + 122 + row * 38, line, SMALL, FELT, bold=True, align="m", room=room)

    middle = top - 38
    for line in reversed(halved(drawable_name(name, f"#{place}"), room, _NAME_SIZE)):
        canvas.text(centre, middle, line, _NAME_SIZE, bold=True, align="m", room=room)
        middle -= 50
    if place == 1:
        canvas.text(centre, middle - 14, "★", 72, GOLD, align="m")
