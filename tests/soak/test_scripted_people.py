import random

from bot.screens.taps import Tap
from tests.loopback.calls import Call
from tests.loopback.gateway import Gateway
from tests.soak.nights import Club
from tests.soak.plan import NightKind
from tests.soak.witness import Witness


def test_people_go_to_the_next_night_although_a_finished_one_looks_open(tmp_path):
    world = Witness(tmp_path / "adut.db")
    world.attach(Gateway(world))
    club = Club(world, world.add_server("Club"), NightKind(("rikiki",), people=3, rounds=1), random.Random(0))

    def post(*taps):
        buttons = [{"type": 2, "style": 1, "label": "Tap", "custom_id": str(tap)} for tap in taps]
        body = {"content": "Night", "components": [{"type": 1, "components": buttons}]}
        parts = ["channels", str(club.channel_id), "messages"]
        world.answer(Call("POST", "/" + "/".join(parts), parts, body, {}, []))

    finished, following = 1, 2
    post(Tap("night_here", finished), Tap("night_standings", finished), Tap("night_manage", finished))
    post(Tap("night_standings", finished, number=3))  # The call that names the winner.
    post(Tap("night_in", following), Tap("night_manage", following))
    club.act(is_winding_down=True)
    assert {tapped.tap for tapped in world.taps.values()} == {Tap("night_in", following)}
