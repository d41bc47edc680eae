"""In the last deals `strong` plays for the game, and not for the deal's points."""

import numpy as np
import pytest

from benchmarks.players.rikiki_endings import for_points
from bot.engine.computer import Level, choose
from bot.engine.forecast import advise
from bot.games.rikiki.computer import race
from bot.games.rikiki.rules import bid
from tests.games.support import after, dealt, new_match


def second_deal(totals, hands, moves="", **rules):
    """Seat 1 is the eldest."""
    match = dealt(new_match("rikiki", 3, **{"max_cards": 2, **rules}), "3C|4C|5C", "2H")
    match = after(match, "0 bid 0, 1 bid 0, 2 bid 0, 0 play 3C, 1 play 4C, 2 play 5C")
    return after(dealt(match._replace(totals=totals), hands, "2H"), moves)


def test_it_gives_up_its_own_bid_to_break_the_leaders():
    # Seat 0 wants no trick. If the rival makes two, its own exact bid leaves it second.
    match = second_deal((20, 19, 0), "AC 2C|KC 3D|4C 4D", "0 bid 0, 1 bid 2, 2 bid 0, 1 play KC, 2 play 4C")
    assert str(for_points(match, 0, 0)) == "play 2C"
    assert str(choose(match.view(0), Level.STRONG, 0)) == "play AC"
    advised, other = advise(match.view(0), 0).reason
    assert advised.wins > other.wins
    assert advised.scores[0] < other.scores[0]


@pytest.mark.parametrize(("totals", "right"), [((5, 0, 0), 0), ((0, 40, 0), 0), ((0, 13, 0), 1)])
def test_on_the_forehead_it_makes_the_unlikely_bid_when_only_that_can_win(totals, right):
    match = second_deal(totals, "3C|9C|4D", max_cards=1, series="up_down", forehead="always")
    assert choose(match.view(0), Level.STRONG, 0) == bid(right)


@pytest.mark.parametrize(
    ("totals", "max_cards", "is_on"),
    [((5, 0, 0), 2, True), ((5, 0, 0), 3, True), ((5, 0, 0), 4, False), ((60, 0, 0), 2, False)],
)
def test_the_race_is_on_in_the_last_two_deals_of_an_open_game(totals, max_cards, is_on):
    assert race.is_on(second_deal(totals, "AC 2C|KC 3D|4C 4D", max_cards=max_cards).view(0)) == is_on


def test_a_games_first_deal_is_played_for_points_even_if_it_is_the_last():
    assert not race.is_on(dealt(new_match("rikiki", 3, max_cards=1), "3C|4C|5C", "2H").view(0))


def test_after_the_last_deal_equal_totals_share_the_win():
    view = second_deal((2, 0, 0), "AC 2C|KC 3D|4C 4D").view(0)
    assert race.chances(view, np.array([[10, 10, -2], [12, -2, 10], [0, 0, 0]])).tolist() == [0.5, 1, 0]
