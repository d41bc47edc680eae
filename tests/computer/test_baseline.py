import hashlib
import random

import pytest

from benchmarks.players.playing import baseline_move
from bot.engine.shuffle import deal_next
from tests.games.support import new_match

# The game, the size of the table, the house rules, and the fingerprint of release 1.1.0's `normal`.
TABLES = [
    ("raub", 2, {}, "9797fb78b31e"),
    ("raub", 3, {}, "3b3563523282"),
    ("raub", 4, {"must_beat": True}, "4a73cff4867e"),
    ("rikiki", 4, {}, "64c59b5975de"),
    ("rikiki", 5, {"bidding": "hook", "must_trump": False, "scoring": "oh_hell"}, "cae511815f92"),
    ("ninety_nine", 3, {}, "d01f67b6c9ab"),
    ("ninety_nine", 4, {}, "7f136c23e803"),
]


def fingerprint(player, name, players, rules):
    """Digests 1,000 of the player's moves. One move in five is made at random instead, to vary the games."""
    rng, moves, match = random.Random(0), [], None
    while len(moves) < 1000:
        if match is None or match.finished:
            match = new_match(name, players, **rules)
        match = deal_next(match, rng.randbytes(8))
        while seats := match.to_move():
            legal = match.legal(seats[0])
            moves.append(player(match.view(seats[0])) if len(legal) > 1 else legal[0])
            match = match.apply(seats[0], rng.choice(legal) if rng.random() < 0.2 else moves[-1])
    return hashlib.sha256(" ".join(map(str, moves)).encode()).hexdigest()[:12]


@pytest.mark.parametrize(("name", "players", "rules", "of_1_1_0"), TABLES)
def test_the_baseline_still_plays_as_normal_did_in_1_1_0(name, players, rules, of_1_1_0):
    """Before you change a rule of thumb, give the benchmarks a copy of the old ones."""
    assert fingerprint(baseline_move, name, players, rules) == of_1_1_0
