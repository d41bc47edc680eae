"""A feature is its folder and one line: the bot must do without it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PLAY = """
import asyncio, pathlib, cogs
from bot.hosting.online.samples import samples
from bot.screens.faces import Faces
from bot.tables.table import Place
from tests.support.club import open_club

async def main():
    async with open_club(pathlib.Path("adut.db")) as club:
        people = await club.game("rikiki", 3, max_cards=1)
        await club.play(people)
        assert club.table().is_final
        for command in ("help", "leaderboard", "me"):
            await people[0].slash(command)
        await people[0].tap("Delete my data", people[0].last)
        await people[0].tap("Delete for good", people[0].last)
        assert "deleted" in people[0].last.text
        print(cogs.__file__, *(command.name for command in club.services.tree.get_commands()))
    assert list(samples(Place(1, 2), 3, Faces()))

if __name__ == "__main__":
    asyncio.run(main())
"""


@pytest.mark.parametrize(
    ("feature", "command"), [("daily", "daily"), ("nights", "night"), ("scorepad", "scorepad")]
)
def test_the_bot_plays_a_game_without_a_feature(tmp_path, feature, command):
    shutil.copytree(ROOT / "cogs", tmp_path / "cogs")
    shutil.rmtree(tmp_path / "cogs" / feature)
    listing = tmp_path / "cogs" / "__init__.py"
    lines = listing.read_text().splitlines()
    listing.write_text("\n".join(line for line in lines if f'"{feature}"' not in line))
    (tmp_path / "play.py").write_text(f"import sys; sys.path.insert(1, {str(ROOT)!r})\n{PLAY}")

    played = subprocess.run(
        [sys.executable, "play.py"], cwd=tmp_path, capture_output=True, text=True, check=False
    )

    assert played.returncode == 0, played.stderr
    loaded_from, *commands = played.stdout.split()
    assert Path(loaded_from) == listing
    assert "rikiki" in commands
    assert command not in commands
