import pytest

from bot.engine import shuffle
from bot.engine.moves import Fault
from bot.games.rikiki.rules import RikikiFault, RikikiRules
from tests.games.support import SECRET, after, dealt, fault, legal, new_match

BIDS = "0 bid 1, 1 bid 0, 2 bid 0"


def one_card(moves="", **rules):
    return after(dealt(new_match("rikiki", 3, **rules), "AS | KS | 2C", "5H"), moves)


def two_cards(moves="", **rules):
    match = new_match("rikiki", 3, series="down", max_cards=2, **rules)
    return after(dealt(match, "AS 3D | 2H 4D | KS 2C", "5H"), moves)


def views_at_each_deal(players=3, **rules):
    match, views = new_match("rikiki", players, **rules), []
    while not match.finished:
        match = shuffle.deal_next(match, SECRET)
        views.append(match.view(None))
        while seats := match.to_move():
            match = match.apply(seats[0], match.legal(seats[0])[0])
    return views


@pytest.mark.parametrize(("pack", "tops"), [("french", [15, 13, 10, 8, 7]), ("hungarian", [10, 8, 6, 5, 4])])
def test_the_top_hand_depends_on_the_pack_and_the_players(pack, tops):
    assert [RikikiRules(pack=pack).top_hand(players) for players in range(3, 8)] == tops


@pytest.mark.parametrize(
    ("series", "sizes"), [("up", "123"), ("down", "321"), ("up_down", "123321"), ("down_up", "321123")]
)
def test_a_double_series_plays_its_middle_hand_twice(series, sizes):
    assert "".join(str(view.hand_size) for view in views_at_each_deal(series=series, max_cards=3)) == sizes


def test_max_cards_never_raises_the_top_hand():
    assert RikikiRules(max_cards=15).top_hand(7) == 7


def test_the_deal_passes_round_the_table():
    assert [view.dealer for view in views_at_each_deal(max_cards=4)] == [2, 0, 1, 2]


def test_the_top_of_the_stock_makes_trumps():
    assert (one_card().view(None).turned, one_card().view(None).trumps) == ("5H", "H")


def test_there_are_no_trumps_when_the_whole_pack_is_dealt():
    assert [view.hand_size for view in views_at_each_deal(4) if view.trumps is None] == [13]


def test_without_top_hand_trump_no_card_is_turned_in_any_top_hand():
    views = views_at_each_deal(series="up_down", max_cards=2, top_hand_trump=False)
    assert [view.turned is None for view in views] == [False, True, True, False]


def test_on_the_forehead_you_see_every_card_but_your_own():
    assert (one_card().view(1).hand, one_card().view(1).foreheads) == ((), ("AS", None, "2C"))


def test_a_spectator_sees_no_forehead():
    assert one_card().view(None).foreheads == (None, None, None)


@pytest.mark.parametrize(
    ("forehead", "series", "deals"),
    [("first", "up_down", [1]), ("first", "down_up", []), ("always", "down_up", [2, 3]), ("never", "up", [])],
)
def test_the_forehead_rule_picks_among_the_one_card_deals(forehead, series, deals):
    views = views_at_each_deal(forehead=forehead, series=series, max_cards=2)
    assert [view.standing.deal_number for view in views if view.forehead] == deals


def test_secret_bids_come_in_any_order_but_only_once():
    assert two_cards("2 bid 1").to_move() == (0, 1)
    assert fault(two_cards("2 bid 1"), "2 bid 0") is Fault.NOT_YOUR_TURN


def test_a_secret_bid_shows_only_when_the_last_is_in():
    assert two_cards("0 bid 1, 1 bid 2").view(1).bids == (None, 2, None)
    assert two_cards(BIDS).view(None).bids == (1, 0, 0)


def test_a_bid_cannot_exceed_the_hand():
    assert fault(two_cards(), "0 bid 3") is RikikiFault.BID_OUT_OF_RANGE


def test_no_card_is_played_before_the_bids_are_in():
    assert fault(two_cards("1 bid 0"), "0 play AS") is Fault.WRONG_PHASE


def test_bids_in_turn_are_open_and_may_add_up():
    match = two_cards("0 bid 1, 1 bid 0", bidding="in_turn")
    assert (match.view(None).bids, legal(match)) == ((1, 0, None), {"bid 0", "bid 1", "bid 2"})


def test_the_hook_bars_the_dealer_from_making_the_bids_add_up():
    assert fault(two_cards("0 bid 1, 1 bid 0", bidding="hook"), "2 bid 1") is RikikiFault.BID_BARRED


def test_the_hook_bars_nothing_once_the_hand_is_overbid():
    assert legal(two_cards("0 bid 2, 1 bid 1", bidding="hook")) == {"bid 0", "bid 1", "bid 2"}


def test_the_eldest_leads_and_then_each_tricks_winner():
    assert two_cards(BIDS).to_move() == (0,)
    assert two_cards(f"{BIDS}, 0 play AS, 1 play 2H, 2 play KS").to_move() == (1,)


def test_trumping_is_a_duty_unless_the_house_says_otherwise():
    assert legal(two_cards(f"{BIDS}, 0 play AS")) == {"play 2H"}
    assert legal(two_cards(f"{BIDS}, 0 play AS", must_trump=False)) == {"play 2H", "play 4D"}


@pytest.mark.parametrize(
    ("scoring", "points"),
    [("rikiki", [10, 16, -4, -2]), ("oh_hell", [10, 13, 1, 4]), ("exact_only", [10, 13, 0, 0])],
)
def test_each_scoring_rewards_an_exact_bid(scoring, points):
    rules = RikikiRules(scoring=scoring)
    assert [rules.score(bid, tricks) for bid, tricks in [(0, 0), (3, 3), (3, 1), (3, 4)]] == points


def test_totals_may_go_negative_and_equal_totals_share_the_win():
    match = one_card("0 bid 0, 1 bid 0, 2 bid 0, 0 play AS, 1 play KS, 2 play 2C", max_cards=1)
    assert (match.totals, match.winners) == ((-2, 10, 10), (1, 2))
