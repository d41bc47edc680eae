"""`python -m benchmarks.waiting`: how long one person waits among computers, in simulated time.

It uses only commands and buttons, so the same file measures an earlier release from that one's checkout.
"""

import asyncio
import statistics
import tempfile
from pathlib import Path

import pytest

from bot.settings import Settings
from tests.support.backstage import Backstage
from tests.support.club import open_club

GAMES = 5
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


async def main() -> None:
    pace = Settings.model_fields["pace_seconds"].default
    for game in ("rikiki", "raub"):
        with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
            async with open_club(Path(folder) / "adut.db", pace) as club:
                Backstage(club.env, patch)
                taps, waits = zip(*[await play_one(club, game, 3) for _ in range(GAMES)], strict=True)
        print(
            f"{game}, four players: {statistics.mean(taps):.0f} moves to tap and "
            f"{statistics.mean(waits) / 60:.1f} minutes of waiting a game, "
            f"{sum(waits) / sum(taps):.2f} s a tap",
            flush=True,
        )


if __name__ == "__main__":
    asyncio.run(main())
