"""`python -m benchmarks.waiting`: how long one person waits among computers, in simulated time.

It uses only commands and buttons, so the same file measures an earlier release from that one's checkout.
In 1.0.0's, set `club.env.settle_timeout = 60` first, or drawing a chart times out.
"""

import asyncio
import random
import secrets
import tempfile
from pathlib import Path

import pytest

from benchmarks.players.figures import with_error
from bot.games.registry import GAMES
from bot.settings import Settings
from tests.support.backstage import Backstage
from tests.support.club import open_club

GAMES_EACH = 20
_STEP_SECONDS = 0.1


async def play_one(club, game: str, computers: int) -> tuple[int, float]:
    """The taps that it took and the seconds spent waiting, for a person who never stops to think."""
    person = club.person("North", channel=club.guild.create_text_channel(f"table-{len(club.people)}"))
    await club.game(game, [person], computers)
    taps, began = 0, club.env.now()
    while club.services.tables.in_channel(person.channel.id):
        if person.can_move:
            await person.move()
            taps += 1
        else:
            await club.wait(_STEP_SECONDS)
    return taps, (club.env.now() - began).total_seconds()


def seed(club, patch, number: int) -> None:
    """A game of Raub may be twice as long as the next, so each run gets the same shuffles."""
    rng = club.random = random.Random(number)
    patch.setattr(secrets, "token_bytes", rng.randbytes)
    patch.setattr(secrets, "randbelow", rng.randrange)


async def main() -> None:
    pace = Settings.model_fields["pace_seconds"].default
    for game in (one.command.name for one in GAMES.values()):
        taps, waits = [], []
        with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
            async with open_club(Path(folder) / "adut.db", pace) as club:
                Backstage(club.env, patch)
                for number in range(GAMES_EACH):
                    seed(club, patch, number)
                    tapped, waited = await play_one(club, game, 3)
                    taps.append(tapped)
                    waits.append(waited)
        print(
            f"{game}, four players: {with_error(taps, 0)} moves to tap and "
            f"{with_error([wait / 60 for wait in waits], 1)} minutes of waiting a game, "
            f"{sum(waits) / sum(taps):.2f} s a tap",
            flush=True,
        )


if __name__ == "__main__":
    asyncio.run(main())
