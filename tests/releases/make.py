"""`python -m tests.releases.make` stores this version's database and buttons, once, when it is released."""

import asyncio
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest

from bot.store import games
from bot.text.language import LANGUAGES
from tests.support.backstage import Backstage
from tests.support.club import open_club
from tests.support.daily import daily_of, open_daily, step
from tests.support.nights import HOUR, Evening
from tests.support.pads import open_pad
from tests.support.phases import PHASES, reach, stored
from tests.support.store import release_files


def _table(club, people, name):
    mover = club.on_turn(people)
    table = stored(club)
    return {
        "name": name,
        "channel": club.channel.id,
        "mover": (mover or people[0]).id,
        "button": (mover.panel.enabled("move") if mover else club.table().doing("start"))[0]["custom_id"],
        "moves": [len(deal.moves) for deal in table.match.log] if table.match else [],
        "totals": table.match and table.match.totals,
    }


async def _night(club, evening, people):
    """In its first round of two. It comes first, since the other tables would not outlast its sign-up."""
    evening.people = people
    await evening.plan(rounds=2)
    await evening.all_tap("I'm in")
    await club.wait(HOUR)
    await evening.all_tap("I'm here")
    (table,) = evening.tables()
    return {
        "channel": club.channel.id,
        "thread": table.place.channel_id,
        "button": evening.message.doing("night_manage")[0]["custom_id"],
    }


async def _daily(person):
    await open_daily(person)
    await step(person)
    return {"player": person.id, "button": daily_of(person).enabled("daily_move")[0]["custom_id"]}


async def _pad(people):
    """Raub from 11, after one deal that the first player won as all folded."""
    pad = await open_pad(people[0], "raub", *people[:2], "Guest", preset="short")
    await pad.tap("Ordinary", people[0].name, "Fold", "Fold")
    return {
        "scorer": people[0].id,
        "button": pad.screen.buttons[pad.screen.labels.index("Ordinary")]["custom_id"],
    }


async def _play(club, evening):
    began, people = club.env.now(), [club.person() for _ in range(3)]
    night, daily = await _night(club, evening, people), await _daily(people[0])
    pad = await _pad(people)

    def move_to(name):
        club.channel = club.guild.create_text_channel(name)
        return [person.at(club.channel) for person in people]

    finished, tables = [], []
    for game, count, options in (
        ("raub", 3, {"start": 11}),
        ("rikiki", 3, {"max_cards": 5}),
        ("raub", 1, {"start": 5}),
        ("ninety-nine", 2, {}),
    ):
        seated = await club.game(game, move_to(f"finished-{len(finished)}")[:count], 3 - count, **options)
        table_id = stored(club).id
        await club.play(seated)
        ended = await club.services.database.read(games.load, table_id)
        finished.append(
            {"button": club.table().doing("scores")[0]["custom_id"], "totals": ended.match.totals}
        )

    tables.append(_table(club, await club.lobby("rikiki", move_to("lobby")[:2], 1, max_cards=2), "lobby"))
    for game, phase in PHASES:
        options = {"start": 9, "pack": "hungarian"} if game == "raub" else {"max_cards": 3, "clock": "slow"}
        seated = await club.game(game, move_to(f"{game}-{phase}"), **options)
        await reach(club, seated, phase)
        tables.append(_table(club, seated, f"{game}, {phase}"))

    for phase, bids in (("bid", 1), ("play", 3)):
        seated = await club.game("ninety-nine", move_to(f"ninety-nine-{phase}"))
        for person in seated[-bids:]:
            await person.move()
        while (panel := club.on_turn(seated).panel).must_pick:
            await club.on_turn(seated).press(panel.unpicked[0], panel)
        tables.append(_table(club, seated, f"ninety-nine, {phase}"))

    await people[2].slash("me")
    await people[2].choose(LANGUAGES["de"])
    return {
        "server": club.guild.id,
        "seconds": (club.env.now() - began).total_seconds(),
        "people": {person.name: person.id for person in (*people, evening.organiser)},
        "night": night,
        "daily": daily,
        "pad": pad,
        "tables": tables,
        "finished": finished,
    }


async def main():
    folder = Path(__file__).with_name(version("adut"))
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        database = Path(scratch, "adut.db")
        async with open_club(database) as club:
            facts = await _play(club, Evening(club, Backstage(club.env, patch), patch))
        release_files()
        with closing(sqlite3.connect(database)) as db:
            db.execute("VACUUM")
        folder.mkdir()
        shutil.copyfile(database, folder / "adut.sqlite")
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(main())
