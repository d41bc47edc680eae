"""Among people, nothing in a move that needs no tap tells the others that there was no choice."""

from dataclasses import replace

from bot.screens.faces import Faces
from bot.screens.standings import Finale
from bot.screens.table import table_message
from bot.tables.due import next_due
from bot.tables.table import Pick
from tests.support.tables import NOW, new_lobby, random_play, started


def test_an_only_card_and_a_pick_share_one_varying_delay_and_look_like_thinking(seeded):
    delays = set()
    for table in random_play(
        started(new_lobby("rikiki", ["North", "East", "South"], series="down")), moves=200
    ):
        seat = table.match.to_move()[0]
        move, *others = table.match.legal(seat)
        if others or table.match.forced():
            continue
        automatic = table.with_seat(seat, table.seats[seat]._replace(only_card=True))
        picked = replace(table, picks=(Pick(seat, table.match.decision(seat), move),))
        assert next_due(automatic, pace=1) == next_due(picked, pace=1)
        assert (
            len({table_message(Faces(), one, Finale()).fingerprint() for one in (table, automatic, picked)})
            == 1
        )
        delays.add(next_due(picked, pace=1).at - NOW)
    assert 1 <= min(delays) < 1.4 < 2.1 < max(delays) <= 2.5
