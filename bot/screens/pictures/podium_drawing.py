"""Draws the podium."""

from collections.abc import Sequence
from itertools import groupby

from bot.screens.pictures.canvas import Canvas
from bot.screens.pictures.lettering import drawable, drawable_name, halved
from bot.screens.pictures.theme import FELT, GOLD, LARGE, LINE, MARGIN, MEDIUM, MUTED, SMALL, WIDTH

_HEIGHT = 720
_SPACE = 12
_WIDEST_STEP = 420
_NAME_SIZE, _NAME_PITCH = 42, 50
_COLUMNS = 3
_BLOCKS = {1: (300, GOLD), 2: (248, "#d3dae0"), 3: (196, "#e3a16b")}


def draw_podium(title: str, subtitle: str, steps: Sequence[tuple[int, str, str]]) -> bytes:
    """The steps come best first. If there are too many to stand abreast, those who tie share a block."""
    blocks = [[step] for step in steps]
    if len(steps) > _COLUMNS:
        blocks = [list(tied) for _, tied in groupby(steps, key=lambda step: step[0])]
    if len(blocks) == _COLUMNS:
        blocks = [blocks[1], blocks[0], blocks[2]]
    height = _HEIGHT + _NAME_PITCH * max(0, max(map(len, blocks), default=0) - 2)
    canvas, floor = Canvas(height), height - MARGIN - 10
    canvas.text(WIDTH / 2, 66, title, LARGE, bold=True, align="m")
    canvas.text(WIDTH / 2, 128, subtitle, MEDIUM, MUTED, align="m")
    pitch = min(_WIDEST_STEP, (WIDTH - 2 * MARGIN) // max(len(blocks), 1))
    left = (WIDTH - pitch * len(blocks) + _SPACE) // 2
    for column, tied in enumerate(blocks):
        _draw_block(canvas, left + column * pitch, floor, pitch - _SPACE, tied)
    canvas.box(MARGIN, floor, WIDTH - 2 * MARGIN, 14, LINE, radius=7)
    return canvas.png(height)


def _draw_block(
    canvas: Canvas, left: int, floor: int, width: int, tied: Sequence[tuple[int, str, str]]
) -> None:
    place, _, caption = tied[0]
    height, colour = _BLOCKS[min(place, 3)]
    top, centre, room = floor - height, left + width / 2, width - 16
    canvas.box(left, top, width, height, colour, radius=18)
    canvas.box(left, floor - 18, width, 18, colour)
    canvas.text(centre, top + 56, str(place), 84, FELT, bold=True, align="m", room=room)
    for row, line in enumerate(halved(drawable(caption), room, SMALL)):
        canvas.text(centre, top + 122 + row * 38, line, SMALL, FELT, bold=True, align="m", room=room)

    names = [drawable_name(name, f"#{place}") for _, name, _ in tied]
    middle = top - 38
    for line in reversed(names if len(names) > 1 else halved(names[0], room, _NAME_SIZE)):
        canvas.text(centre, middle, line, _NAME_SIZE, bold=True, align="m", room=room)
        middle -= _NAME_PITCH
    if place == 1:
        canvas.text(centre, middle - 14, "★", 72, GOLD, align="m")
