"""DejaVu Sans comes with matplotlib, and has the letters of all our languages."""

from functools import cache
from pathlib import Path

import matplotlib
from PIL import ImageFont


def font_path(bold: bool) -> Path:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return Path(matplotlib.get_data_path(), "fonts", "ttf", name)


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_path(bold), size)
