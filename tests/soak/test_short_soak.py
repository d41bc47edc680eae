import sys
from dataclasses import replace

import pytest

from bot.games.registry import GAMES
from tests.soak.plan import SHORT
from tests.soak.plants import PLANTS
from tests.soak.run import soak

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it forks, and sends signals")

COMPLAINTS = {
    "early-answers": "acknowledged before it was committed",
    "no-answers": "never answered",
    "public-hands": "a hand was shown to everyone",
    "no-nonces": "has no nonce",
    "new-nonces": "posted a twin",
    "seated-twice": "called to two tables in one round",
    "called-twice": "called twice in two hours",
    "doubled-answers": "which nobody tapped",
}


async def test_no_move_and_no_game_is_lost_to_kills_and_a_failing_discord(tmp_path):
    report = await soak(SHORT, tmp_path)
    figures = report.figures
    assert report.problems == []
    assert figures["kills"]["all"] == SHORT.kills + 1
    assert figures["kills"]["during a night's game"] >= 1
    assert figures["games"].keys() == figures["dailies"].keys() == figures["pads"].keys() == GAMES.keys()
    assert all(figures["acknowledged"][action] for action in ("move", "ahead", "daily_move", "pad_enter"))
    assert figures["answers checked against the disk"] > 0
    assert figures["hands shown by DM"] > 0
    assert figures["games with computers"]
    assert figures["calls for players"] >= 2
    assert figures["seats at nights"] >= 2


@pytest.mark.parametrize("plant", PLANTS)
async def test_the_short_soak_fails_with_a_fault_planted_in_the_bot(tmp_path, plant):
    report = await soak(replace(SHORT, plant=plant), tmp_path)
    assert any(COMPLAINTS[plant] in problem for problem in report.problems), report.problems
