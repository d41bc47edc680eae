import pytest

from bot.engine.game import Tally
from bot.engine.match import Match
from bot.engine.moves import Event, Fault
from bot.engine.notation import parse_cards
from bot.games.ninety_nine.game import NINETY_NINE
from bot.games.ninety_nine.rules import NinetyNineRules, bid_of
from bot.games.ninety_nine.scoring import NinetyNineResult, Premium, scores
from tests.games.support import after, dealt, fault, legal

HANDS = (
    "AS KS QS JS TS 9S 8S 7S 6S AC KC QC | AH KH QH JH TH 9H 8H 7H 6H 8D 7D 6D"
    "| AD KD QD JD TD 9D JC TC 9C 8C 7C 6C"
)
ASIDE = ("AC KC QC", "8D 7D 6D", "AD KD QD")


def start(**rules):
    return dealt(Match.new(NINETY_NINE, NinetyNineRules(**rules), 3, 2), HANDS, "")


def bid(*verbs):
    """Seat 0 bids nine and takes them, and the others bid none. The eldest's bid comes in last."""
    return after(start(), ",".join(f"{seat} {verbs[seat]} {ASIDE[seat]}" for seat in (2, 1, 0)))


def played_out(match):
    while seats := match.to_move():
        match = match.apply(seats[0], match.legal(seats[0])[0])
    return match


def result(tricks, points, premium=None):
    """Everyone bid three."""
    return NinetyNineResult(0, tricks, points, None, (3,) * len(tricks), premium)


@pytest.mark.parametrize(
    ("cards", "value"), [("6D 7D AD", 0), ("6S 7H AC", 6), ("AH KH 6D", 4), ("6C 7C 8C", 9)]
)
def test_suits_add_up_to_the_bid(cards, value):
    assert bid_of(parse_cards(cards)) == value


@pytest.mark.parametrize(
    ("bids", "tricks", "premium", "points"),
    [
        ((3, 3, 3), (3, 3, 3), None, (13, 13, 13)),
        ((3, 3, 4), (3, 3, 3), None, (23, 23, 3)),
        ((5, 3, 4), (5, 2, 2), None, (35, 2, 2)),
        ((0, 0, 0), (5, 2, 2), None, (5, 2, 2)),
        ((9, 1, 1), (9, 0, 0), Premium(0, "reveal"), (99, 0, 0)),
        ((3, 3, 4), (3, 3, 3), Premium(2, "declare"), (53, 53, 3)),
        ((1, 2, 3, 4), (1, 2, 3, 4), None, (1, 2, 3, 4)),
        ((0, 0, 1, 1), (10, 0, 0, 0), None, (30, 20, 0, 0)),
    ],
)
def test_the_score(bids, tricks, premium, points):
    assert scores(bids, tricks, premium) == points


@pytest.mark.parametrize(
    ("verbs", "premium"),
    [
        (("bid", "bid", "bid"), None),
        (("bid", "declare", "declare"), Premium(1, "declare")),
        (("declare", "bid", "reveal"), Premium(2, "reveal")),
        (("reveal", "reveal", "declare"), Premium(0, "reveal")),
    ],
)
def test_a_reveal_beats_a_declaration_and_then_the_eldest_comes_first(verbs, premium):
    assert bid(*verbs).view(None).premium == premium


def test_a_declaration_shows_three_cards_and_a_reveal_the_hand_too():
    declared, revealed = bid("bid", "declare", "declare").view(0), bid("bid", "declare", "reveal").view(None)
    assert [declared.bid(seat) for seat in range(3)] == [9, 0, None]
    assert not declared.revealed
    assert revealed.aside == ((), (), ("AD", "KD", "QD"))
    assert set(revealed.revealed) == set(parse_cards("JD TD 9D JC TC 9C 8C 7C 6C"))


def test_an_offer_looks_like_a_plain_bid_until_it_stands():
    offered, plain = (after(start(), f"1 {verb} {ASIDE[1]}") for verb in ("reveal", "bid"))
    assert offered.view(0) == plain.view(0)
    assert offered.view(0).events == (Event("bid", 1),)
    assert offered.view(1).offer == "reveal"


def test_the_end_shows_every_bid_but_no_offer_that_did_not_stand():
    beaten, plain = (played_out(bid("reveal", verb, "bid")).view(2) for verb in ("declare", "bid"))
    assert beaten == plain
    assert all(beaten.aside)


def test_there_is_no_duty_to_trump():
    bids = "0 bid AC KC QC, 1 bid AH KH QH, 2 bid AD KD QD"
    assert {"play 6H", "play 6D"} <= legal(after(start(first_trump="diamonds"), f"{bids}, 0 play AS"))


def test_a_card_laid_aside_cannot_be_played():
    assert fault(bid("bid", "bid", "bid"), "0 play AC") is Fault.CARD_NOT_HELD


def test_trumps_follow_from_how_many_made_their_bid():
    match = played_out(bid("bid", "bid", "bid"))
    assert match.results[0].trumps is None
    assert dealt(match, HANDS, "").view(0).trumps == "C"
    tricks = [(4, 4, 1, 1), (3, 5, 1, 1), (3, 3, 2, 2), (3, 3, 3, 1)]
    assert [result(taken, taken).next_trumps for taken in tricks] == ["D", "S", "H", "C"]


@pytest.mark.parametrize(("points", "is_half"), [(49, False), (50, True)])
def test_a_game_to_100_is_half_played_once_someone_has_50(points, is_half):
    deals = [result((3, 3, 3), (13, 13, 13)), result((3, 3, 3), (0, points - 13, 0))]
    assert NINETY_NINE.is_half_played(NinetyNineRules(), 3, deals) == is_half


@pytest.mark.parametrize(("players", "deals"), [(3, 5), (4, 4)])
def test_a_fixed_game_is_half_played_by_its_deals(players, deals):
    rules, deal = NinetyNineRules(length="fixed"), result((3,) * players, (60,) * players)
    assert NINETY_NINE.is_half_played(rules, players, [deal] * deals)
    assert not NINETY_NINE.is_half_played(rules, players, [deal] * (deals - 1))


def test_statistics_count_bids_and_premiums_for_and_against():
    deals = [
        result((3, 3, 3), (), Premium(0, "declare")),
        result((2, 4, 3), (), Premium(1, "reveal")),
        result((2, 4, 3), (), Premium(2, "declare")),
    ]
    assert NINETY_NINE.tallies(deals, 0) == {"bid": Tally(1, 3), "declare": Tally(1, 1), "break": Tally(1, 2)}


def test_the_bids_are_the_same_by_index_as_in_order():
    bids = start().legal(0)
    listed = list(bids)
    assert len(bids) == len(set(listed)) == 660
    assert [bids[at] for at in range(len(bids))] == listed
    assert (str(bids[0]), str(bids[-1])) == ("bid 6S 7S 8S", "reveal QC QS TS")
    assert list(bids[5:9]) == listed[5:9]
