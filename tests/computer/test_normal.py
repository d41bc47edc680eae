"""In Rikiki and Ninety-Nine `normal` is the networks' first choice, held to a few counts."""

import os
import subprocess
import sys
from statistics import fmean

import numpy as np
import pytest

from benchmarks.players import ninety_nine, rikiki_deals
from benchmarks.players.playing import baseline, normal
from bot.engine.computer import Level, choose
from bot.engine.game import part_of
from bot.engine.search.safety import sure_tricks
from bot.games.rikiki.rules import RikikiRules
from tests.games.support import random_game

GAMES = ["rikiki", "ninety_nine"]


def choices(name, games):
    """Random play under random house rules is as strange as any person's."""
    states = [match for seed in range(games) for match in random_game(name, seed, 3)[0]]
    views = [match.view(seat) for match in states for seat in match.to_move()]
    return [view for view in views if len(view.legal) > 1]


@pytest.mark.parametrize("name", GAMES)
def test_it_makes_a_legal_move_whatever_the_seed_and_never_offers_a_premium(name):
    for seed, view in enumerate(choices(name, 10)):
        move = choose(view, Level.NORMAL, seed)
        assert move in view.legal
        assert move.verb in ("bid", "play")
        assert move == choose(view, Level.NORMAL, -1)


@pytest.mark.parametrize("name", GAMES)
def test_the_network_judges_a_view_as_it_does_a_deal_replayed_card_by_card(name):
    views = [view for view in choices(name, 10) if not view.bidding][::4]
    assert len(views) > 50
    for view in views:
        network = part_of(view, "computer.policy").fitted()
        worlds = part_of(view, "computer.worlds").imagine(view, 1, np.random.default_rng(0))
        seen, replayed = (
            network.plays(part_of(view, "computer.normal").as_seen(view)),
            network.plays(worlds.positions),
        )
        assert seen.log_odds == pytest.approx(replayed.log_odds, abs=1e-4)
        assert seen.values == pytest.approx(replayed.values, abs=1e-4)


@pytest.mark.parametrize(
    ("hand", "rivals", "sure"),
    [
        ("AH KH 2C", "QH", 2),
        ("KH QH", "AH JH", 1),
        ("KH JH", "AH QH", 0),
        ("4H 3H 2H", "AH 5H AS", 1),
        ("AS", "", 0),
    ],
)
def test_a_trump_is_sure_when_no_higher_one_is_left_for_it_to_fall_under(hand, rivals, sure):
    assert sure_tricks(hand.split(), rivals.split(), "H") == sure


def test_it_outscores_the_baseline_in_rikiki():
    def points(one):
        return [
            rikiki_deals.points_among(one, baseline, 4, RikikiRules(), 8, "test", at) for at in range(150)
        ]

    assert fmean(points(normal)) > fmean(points(baseline)) + 0.5


def test_it_outscores_the_baseline_in_ninety_nine():
    def points(one):
        return [ninety_nine.points_among(one, baseline, 3, at) for at in range(200)]

    assert fmean(points(normal)) > fmean(points(baseline)) + 1


@pytest.mark.skipif(sys.platform != "linux", reason="counts the threads in /proc")
def test_loading_the_networks_starts_no_thread_beside_the_event_loop():
    script = "import os, bot.games.rikiki.computer.normal; print(len(os.listdir('/proc/self/task')))"
    environment = {name: value for name, value in os.environ.items() if not name.endswith("NUM_THREADS")}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "1\n"
