import sys

import pytest

from benchmarks.loopback.faults import Fault
from benchmarks.soak.people import Kind
from benchmarks.soak.run import Plan, soak

# The faults that take a timeout to get over are left to the full soak.
SHORT = Plan(
    tables=3,
    kills=4,
    longest_life=3,
    storm_seconds=4,
    drops=(True,),
    fault_share=0.05,
    faults=(Fault.TOO_MANY, Fault.ERROR, Fault.ERROR_APPLIED),
    think_seconds=0.3,
    kinds=(
        Kind("rikiki", {"max_cards": 2, "clock": "slow"}, people=3, computers=0),
        Kind("raub", {"start": 5}, people=2, computers=1),
    ),
)


@pytest.mark.skipif(sys.platform == "win32", reason="it forks, and sends signals")
async def test_no_move_and_no_game_is_lost_to_kills_and_a_failing_discord(tmp_path):
    report = await soak(SHORT, tmp_path)
    assert report.problems == []
    assert report.figures["kills"]["all"] == SHORT.kills
    assert report.figures["games"].keys() == {"raub", "rikiki"}
    assert report.figures["acknowledged moves"] > 0
