"""An outside check: OpenSpiel's Oh Hell is Rikiki with the hook and without the duty to trump."""

import os
import random

import pytest

from bot.engine.match import Match
from bot.engine.moves import play
from bot.games.rikiki.game import RIKIKI
from bot.games.rikiki.rules import RikikiRules, bid

if os.environ.get("CI"):
    import pyspiel
else:
    pyspiel = pytest.importorskip("pyspiel", reason="open_spiel is not installed", exc_type=ImportError)

# Its actions are the cards, rank by rank, and then the bids.
CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDSH"]


def as_move(action):
    return play(CARDS[action]) if action < len(CARDS) else bid(action - len(CARDS))


def dealt_in_both(players, size, rng):
    options = {"players": players, "num_tricks_fixed": size, "off_bid_penalty": True, "points_per_trick": 2}
    state = pyspiel.load_game("oh_hell", options).new_initial_state()
    dealer = rng.randrange(players)
    state.apply_action(size)
    state.apply_action(dealer)
    *dealt, turned = rng.sample(range(len(CARDS)), players * size + 1)
    for action in (*dealt, turned):
        # apply_action checks nothing itself.
        assert action in state.legal_actions()
        assert state.action_to_string(action) == CARDS[action][::-1]
        state.apply_action(action)
    hands = [tuple(CARDS[action] for action in dealt[seat::players]) for seat in range(players)]
    rules = RikikiRules(bidding="hook", must_trump=False, series="down", max_cards=size)
    return state, Match.new(RIKIKI, rules, players, dealer).start_deal(hands, (CARDS[turned],))


@pytest.mark.parametrize("players", range(3, 8))
def test_turns_legal_moves_and_scores_agree_with_open_spiel(players):
    rng = random.Random(players)
    # It always turns a card, so it cannot deal the whole pack.
    for size in [*range(1, min(15, 51 // players) + 1)] * 10:
        state, match = dealt_in_both(players, size, rng)
        while not state.is_terminal():
            seat = state.current_player()
            assert match.to_move() == (seat,)
            assert set(match.legal(seat)) == set(map(as_move, state.legal_actions()))
            action = rng.choice(state.legal_actions())
            state.apply_action(action)
            match = match.apply(seat, as_move(action))
        assert list(match.results[0].scores) == state.returns()
