"""Makes the README's pictures in docs/pictures/, from the real bot on the simulator.

    python -m tests.browser.screenshots

For every screen, in any language, see tests/browser/gallery.py.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from bot.screens.pictures.font import font
from tests.browser.chromium import MISSING, find_chromium
from tests.browser.scenes import daily, league, table
from tests.browser.studio import PHONE, open_studio

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
PICTURES = {
    "playing": {
        "rikiki-trick-table": "The table, for everyone",
        "rikiki-trick-panel": "Your hand in Rikiki",
        "raub-exchange-panel": "An exchange in Raub",
    },
    "daily": {
        "daily-rikiki-play": "A daily, in private",
        "daily-rikiki-result": "Its result, with sample players",
        "daily-share": "Shared with the channel",
    },
    "league": {
        "final-table": "The end of a game",
        "stats": "/stats of a sample player",
        "weekly-post": "The weekly post, with sample players",
    },
}
_SCENES = (league.league, table.rikiki_trick, table.raub_exchange, table.final, daily.daily_rikiki)
_LABEL = "The real bot, taken on a simulated Discord (simcord) at a phone's width"
_SCALE = 1.5
_BACKGROUND, _INK, _FAINT_INK = "#1e1f22", "#f2f3f5", "#b5bac1"
_MARGIN, _CAPTION = 18, 56


def side_by_side(shots):
    """`shots` holds each picture by its caption."""
    width = sum(shot.width + _MARGIN for shot in shots.values()) + _MARGIN
    height = max(shot.height for shot in shots.values())
    sheet = Image.new("RGB", (width, height + _MARGIN + 2 * _CAPTION), _BACKGROUND)
    draw, left = ImageDraw.Draw(sheet), _MARGIN
    for caption, shot in shots.items():
        draw.text((left + shot.width / 2, _CAPTION / 2), caption, _INK, font(24, bold=True), anchor="mm")
        screen = (left, _CAPTION, left + shot.width - 1, _CAPTION + height + _MARGIN)
        draw.rectangle(screen, shot.getpixel((0, 0)))
        sheet.paste(shot, (left, _CAPTION + _MARGIN // 2))
        left += shot.width + _MARGIN
    draw.text((width / 2, sheet.height - _CAPTION / 2), _LABEL, _FAINT_INK, font(22), anchor="mm")
    return sheet


async def photograph(folder):
    async with open_studio(folder, widths=[PHONE], scale=_SCALE) as studio:
        for scene in _SCENES:
            await scene(studio)


def main():
    if not find_chromium():
        sys.exit(MISSING)
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(photograph(scratch))
        for name, captions in PICTURES.items():
            shots = {
                caption: Image.open(Path(scratch, f"{screen}-{PHONE}.png")).convert("RGB")
                for screen, caption in captions.items()
            }
            path = FOLDER / f"{name}.png"
            side_by_side(shots).quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
            print(path)


if __name__ == "__main__":
    main()
