"""A Pillow picture that is usually as wide as the theme says, and as tall as what is drawn on it."""

import io

from PIL import Image, ImageDraw

from bot.screens.art import FACES
from bot.screens.pictures.font import font
from bot.screens.pictures.lettering import drawable, shortened, text_width
from bot.screens.pictures.theme import FELT, MARGIN, TEXT, WIDTH

# Pillow does not smooth the edges of shapes, so they are drawn large and scaled down.
_SCALE = 3
_TIGHTEST = 0.82


class Canvas:
    def __init__(self, most_height: int, width: int = WIDTH) -> None:
        self._image = Image.new("RGB", (width, most_height), FELT)

    def text(
        self,
        x: float,
        middle: float,
        text: str,
        size: int,
        colour: str = TEXT,
        *,
        bold: bool = False,
        align: str = "l",
        room: float = WIDTH - 2 * MARGIN,
    ) -> float:
        """Shrinks the text a little to fit, then shortens it. Aligns by l, m or r; returns the width."""
        text, smallest = drawable(text), size * _TIGHTEST
        while size - 1 >= smallest and text_width(text, size, bold) > room:
            size -= 1
        text = shortened(text, room, size, bold)
        ImageDraw.Draw(self._image).text((x, middle), text, colour, font(size, bold), align + "m")
        return text_width(text, size, bold)

    def box(self, left: int, top: int, width: int, height: int, colour: str, radius: int = 0) -> None:
        mask = Image.new("L", (width * _SCALE, height * _SCALE))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * _SCALE, 255)
        self._image.paste(colour, (left, top), mask.reduce(_SCALE))

    def face(self, key: str, left: int, top: int, size: int, faded: bool = False) -> None:
        with Image.open(FACES / f"{key}.png") as file:
            face = file.resize((size, size), Image.Resampling.LANCZOS)
        mask = face.getchannel("A")
        self._image.paste(face, (left, top), mask.point(lambda alpha: alpha * 0.7) if faded else mask)

    def png(self, height: int) -> bytes:
        file = io.BytesIO()
        self._image.crop((0, 0, self._image.width, height)).save(file, "PNG")
        return file.getvalue()
