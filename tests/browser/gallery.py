"""Photographs every screen of the real bot on the simulator, at 360 px and at desktop width.

    python -m tests.browser.gallery FOLDER                  every scene, as NAME-360.png and NAME-900.png
    python -m tests.browser.gallery FOLDER league history   only the scenes whose names start so
    python -m tests.browser.gallery FOLDER --language de --width 360
    python -m tests.browser.gallery FOLDER --plain          cards as text, as before the emoji are uploaded

To add a screen, write a scene in tests/browser/scenes.
"""

import asyncio
import pkgutil
import traceback
from importlib import import_module
from pathlib import Path

import click

from bot.text.language import LANGUAGES
from tests.browser import scenes as scenes_package
from tests.browser.chromium import MISSING, find_chromium
from tests.browser.scenes import SCENES
from tests.browser.studio import DESKTOP, PHONE, open_studio

for module in pkgutil.iter_modules(scenes_package.__path__):
    import_module(f"{scenes_package.__name__}.{module.name}")


async def photograph(folder, wanted, language, widths, plain):
    failed = []
    async with open_studio(folder, language, widths) as studio:
        if plain:
            studio.services.faces.use({})
        for name in wanted:
            try:
                await SCENES[name](studio)
            except Exception:  # noqa: BLE001 - the other scenes are still worth having
                traceback.print_exc()
                failed.append(name)
    return failed


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("scenes", nargs=-1)
@click.option("--language", type=click.Choice(list(LANGUAGES)), default="en")
@click.option("--width", "widths", type=int, multiple=True, default=(PHONE, DESKTOP))
@click.option("--plain", is_flag=True)
def main(folder, scenes, language, widths, plain):
    wanted = [name for name in SCENES if name.startswith(scenes or "")]
    if not wanted:
        raise click.UsageError(f"The scenes are: {', '.join(SCENES)}.")
    if not find_chromium():
        raise click.ClickException(MISSING)
    folder.mkdir(parents=True, exist_ok=True)
    if failed := asyncio.run(photograph(folder, wanted, language, widths, plain)):
        raise click.ClickException(f"These scenes failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
