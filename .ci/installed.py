"""Checks an installed Adut against the checkout that it was built from. package.sh runs it."""

import asyncio
import json
import logging
import logging.handlers
import subprocess
import sys
import tarfile
from pathlib import Path

import bot
from bot.screens.art import face_files
from bot.screens.pictures.charts import totals_chart
from bot.text.language import DEFAULT_LANGUAGE, LANGUAGES, translator
from tests.support.club import open_club

SITE = Path(bot.__file__).parents[1]
ADUT = Path(sys.executable).with_name("adut")


def adut(*arguments):
    return subprocess.run([ADUT, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def check_files(checkout, sdist):
    assert SITE.is_relative_to(sys.prefix), f"bot was imported from {SITE}"
    listing = subprocess.check_output(["git", "ls-files", "bot", "cogs"], cwd=checkout, text=True)
    sources = listing.splitlines()
    expected = [name.removesuffix(".po") + ".mo" if name.endswith(".po") else name for name in sources]
    assert not (lost := [name for name in expected if not (SITE / name).is_file()]), f"not installed: {lost}"
    assert any(name.endswith(".sql") for name in expected)
    assert all(png.startswith(b"\x89PNG") for png in face_files().values())

    with tarfile.open(sdist) as archive:
        packed = {name.partition("/")[2] for name in archive.getnames()}
    assert not (lost := {*sources, "constraints.txt", ".env.example"} - packed), f"not in the sdist: {lost}"
    assert not {".env", "adut.db"} & packed
    print(f"All {len(expected)} files are installed, {len(face_files())} card faces among them.")

    if any(name.endswith(".po") for name in sources):
        for language in LANGUAGES.keys() - {DEFAULT_LANGUAGE}:
            assert translator(language)("My hand") != "My hand", f"no catalogue for {language}"
        print(f"It speaks {', '.join(LANGUAGES)}.")


def check_commands(checkout):
    examples = checkout / "tests" / "games" / "examples"
    for game in ("raub", "rikiki"):
        record = json.loads((examples / f"{game}.jsonl").read_text().splitlines()[0])
        record["deals"] = [{**record["deals"][0], "moves": []}]
        Path("record.json").write_text(json.dumps(record))
        # The strong players load their data files.
        assert "error" not in json.loads(adut("advise", "--json", "record.json"))


async def check_a_game():
    trouble = logging.handlers.BufferingHandler(capacity=10_000)
    trouble.setLevel(logging.ERROR)
    logging.getLogger().addHandler(trouble)
    async with open_club(Path("adut.db")) as club:
        # A worker has to find the package too. Its first chart is slower than the simulator would wait for.
        await club.services.workers.background.run(totals_chart, "en", ["North", "East"], [(0, 0)], False)
        people = await club.game("rikiki", 1, computers=2)
        await club.play(people)
        assert club.table().is_final
        assert club.table().message.attachments
    assert not trouble.buffer, [trouble.format(record) for record in trouble.buffer]
    print("A game of Rikiki was played to its end.")


if __name__ == "__main__":
    check_files(Path(sys.argv[1]), sys.argv[2])
    check_commands(Path(sys.argv[1]))
    asyncio.run(check_a_game())
    assert Path(adut("backup").strip()).is_file()
