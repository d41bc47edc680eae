"""A release may change how the opponents play, while somebody is halfway through the day's deals."""

import pytest

from benchmarks.players.playing import baseline_move
from bot.engine.computer import Level
from cogs.daily.model.attempt import SEAT
from tests.cogs.daily.test_playing import stored
from tests.support.daily import finish, open_daily, sheet_on, step


def has_an_outdated_reply(attempt):
    match = attempt.daily.replay(0)
    for seat, move in attempt.log[0]:
        if seat != SEAT and move != attempt.daily.choice(match, seat, Level.NORMAL):
            return True
        match = match.apply(seat, move)
    return False


@pytest.mark.parametrize("game", ["rikiki", "ninety_nine"])
async def test_an_attempt_begun_against_the_opponents_of_1_1_0_keeps_its_moves_and_ends(
    club, monkeypatch, game
):
    north = club.person()
    with monkeypatch.context() as old_release:
        old_release.setattr(f"bot.games.{game}.computer.normal.normal", baseline_move)
        await open_daily(north, game)
        for _ in range(3):
            await step(north)
    await club.restart()
    before = await stored(north, game)
    assert has_an_outdated_reply(before)

    sheet = sheet_on((await finish(north))[-1])
    after = await stored(north, game)
    assert after.log[0][: len(before.log[0])] == before.log[0]
    assert after.finished
    assert sheet["You"] == [*after.scores, sum(after.scores)]
