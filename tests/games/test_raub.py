import pytest

from bot.engine.moves import Fault, Move
from bot.games.raub.rules import RaubFault
from bot.games.raub.scoring import Role, score
from tests.games.support import after, dealt, fault, legal, new_match

HANDS = "AH KH AS 8C | QH 9S 8S KC | AD KD QD 9C"
FOUR_HANDS = HANDS + " | JS TS JC TC"
ALL_PASS = "0 pass, 1 pass, 2 pass"
TWO_REFUSED = f"2 look, {ALL_PASS}, {ALL_PASS}"
REFA = f"{TWO_REFUSED}, 2 refa"
ALL_IN = "2 look, 0 accept, 1 follow, 2 follow"
KEEP = "0 exchange, 1 exchange, 2 exchange"
LEAD = f"{ALL_IN}, {KEEP}"
# Seat 0 takes three tricks and seat 1 the last.
TRICKS = (
    "0 play AH, 1 play QH, 2 play QD, 0 play KH, 1 play 8S, 2 play KD, "
    "0 play AS, 1 play 9S, 2 play AD, 0 play 8C, 1 play KC, 2 play 9C"
)


def raub(moves="", stock="TH", hands=HANDS, **rules):
    return after(dealt(new_match("raub", hands.count("|") + 1, **rules), hands, stock), moves)


def then(match, moves="", stock="TH"):
    return after(dealt(match, HANDS, stock), moves)


def hand(match, seat):
    return set(match.view(seat).hand)


def test_the_dealer_first_robs_or_looks():
    assert (raub().to_move(), legal(raub())) == ((2,), {"raub", "look"})


@pytest.mark.parametrize("turned", ["AC", "KS"])
def test_by_the_custom_an_ace_or_a_king_may_be_robbed(turned):
    match = raub(stock=turned, rob="ace_king")
    assert (legal(match), match.forced()) == ({"raub", "look"}, None)


@pytest.mark.parametrize("turned", ["QC", "8D"])
def test_by_the_custom_the_dealer_must_look_under_any_other_card(turned):
    match = raub(stock=turned, rob="ace_king")
    assert (legal(match), match.forced()) == ({"look"}, (2, Move("look")))
    assert fault(match, "2 raub") is RaubFault.CANNOT_ROB


def test_by_the_custom_a_seven_is_still_a_muss():
    assert raub(stock="7H", rob="ace_king").view(0).muss


def test_the_dealer_decides_blind_while_the_others_see_their_hands():
    assert [len(hand(raub(), seat)) for seat in (0, 1, 2, None)] == [4, 4, 0, 0]
    assert len(hand(raub("2 look"), 2)) == len(hand(raub("2 raub"), 2)) == 4


def test_robbing_makes_the_dealer_declarer_in_the_turned_suit():
    view = raub("2 raub", "8D").view(None)
    assert (view.trumps, view.roles) == ("D", (None, None, Role.DECLARER))


def test_a_seven_turned_first_is_a_muss_that_starts_at_the_exchange():
    view = raub(stock="7S").view(0)
    assert (view.muss, view.trumps, view.phase, view.to_move) == (True, "S", "exchange", (0,))


def test_a_seven_turned_second_is_an_ordinary_card_and_cannot_be_robbed():
    assert legal(raub(f"2 look, {ALL_PASS}", "TH 7S")) == {"accept", "pass"}
    assert fault(raub(f"2 look, {ALL_PASS}, 0 pass, 1 pass"), "2 raub") is Fault.WRONG_PHASE


def test_a_refused_suit_can_be_offered_again():
    assert raub(f"2 look, {ALL_PASS}, 0 accept", "TH 9H").view(0).trumps == "H"


def test_after_two_refused_cards_the_dealer_turns_or_calls_refa():
    assert (raub(TWO_REFUSED).to_move(), legal(raub(TWO_REFUSED))) == ((2,), {"turn", "refa"})


@pytest.mark.parametrize("ending", ["2 refa", f"2 turn, {ALL_PASS}"])
def test_a_deal_that_nobody_wants_scores_nothing_and_leaves_a_refa(ending):
    (result,) = raub(f"{TWO_REFUSED}, {ending}").results
    assert (result.tricks, result.scores, result.refas) == ((0, 0, 0), (0, 0, 0), 1)


def test_the_deal_passes_on_after_a_refa_too():
    assert then(raub(REFA)).view(None).dealer == 0


def test_refas_queue_and_each_doubles_one_deal():
    round_of_passes = "1 pass, 2 pass, 0 pass"
    match = then(raub(REFA), f"0 look, {round_of_passes}, {round_of_passes}, 0 refa")
    for moves in ("1 raub, 2 fold, 0 fold", "2 raub, 0 fold, 1 fold", "0 raub, 1 fold, 2 fold"):
        match = then(match, moves)
    assert [min(result.scores) for result in match.results] == [0, 0, -8, -8, -4]


def test_a_muss_is_not_doubled_and_leaves_the_refa_waiting():
    view = then(raub(REFA), stock="7H").view(None)
    assert (view.doubled, view.refas) == (False, 1)


def test_following_starts_after_the_declarer():
    assert raub("2 look, 0 pass, 1 accept").to_move() == (2,)


def test_if_all_fold_the_declarer_has_four_tricks_at_once():
    (result,) = raub("2 raub, 0 fold, 1 fold").results
    assert (result.tricks, result.scores) == ((0, 0, 4), (0, 0, -4))


def test_last_must_follow_binds_only_when_all_the_others_folded():
    assert fault(raub("2 raub, 0 fold", last_must_follow=True), "1 fold") is RaubFault.CANNOT_FOLD
    assert legal(raub("2 raub, 0 follow", last_must_follow=True)) == {"follow", "fold"}


def test_with_two_players_last_must_follow_forbids_folding():
    assert legal(raub("1 raub", hands="AH KH AS 8C | QH 9S 8S KC", last_must_follow=True)) == {"follow"}


def test_the_exchange_starts_with_the_eldest_who_is_still_in():
    assert raub("2 raub, 0 fold, 1 follow").to_move() == (1,)


def test_any_part_of_the_hand_may_be_exchanged():
    assert len(legal(raub(ALL_IN))) == 16


def test_an_exchange_draws_from_the_top_of_the_stock():
    assert hand(raub(f"{ALL_IN}, 0 exchange 8C AS", "TH 7D 8D 9D"), 0) == {"AH", "KH", "7D", "8D"}


def test_only_cards_in_the_hand_can_be_exchanged():
    assert fault(raub(ALL_IN), "0 exchange QH") is Fault.CARD_NOT_HELD


def test_nobody_may_ask_for_more_than_the_stock_holds():
    passes = f"{ALL_PASS}, 3 pass"
    match = raub(
        f"3 look, {passes}, {passes}, 3 turn, 0 accept, 1 follow, 2 follow, 3 follow, "
        "0 exchange AH KH AS 8C, 1 exchange QH 9S 8S KC, 2 exchange AD KD QD 9C",
        hands=FOUR_HANDS,
    )
    assert legal(match) == {"exchange", "exchange JS", "exchange TS", "exchange JC", "exchange TC"}
    assert fault(match, "3 exchange JS TS") is RaubFault.STOCK_TOO_SMALL


@pytest.mark.parametrize(("start", "turned"), [("2 raub, 0 follow, 1 follow", "TH"), ("", "7H")])
def test_in_a_raub_or_a_muss_the_dealer_discards_for_the_turned_card(start, turned):
    match = raub(f"{start}, {KEEP}", turned)
    assert fault(match, f"2 discard {turned}") is Fault.CARD_NOT_HELD
    assert hand(after(match, "2 discard 9C"), 2) == {"AD", "KD", "QD", turned}


def test_a_dealer_who_accepts_leads_without_the_turned_card():
    match = raub(f"2 look, 0 pass, 1 pass, 2 accept, 0 follow, 1 follow, {KEEP}")
    assert legal(match) == {"play AD", "play KD", "play QD", "play 9C"}


def test_a_player_who_folded_is_skipped():
    assert raub("2 look, 0 accept, 1 fold, 2 follow, 0 exchange, 2 exchange, 0 play AH").to_move() == (2,)


def test_a_player_who_cannot_follow_must_trump():
    assert fault(raub(f"{LEAD}, 0 play AS, 1 play 9S", "TD"), "2 play 9C") is Fault.MUST_TRUMP


def test_must_beat_takes_away_the_losing_cards():
    hands = "JS AH KH 8C | QS 9S 8S KC | AD KD QD 9C"
    assert legal(raub(f"{LEAD}, 0 play JS", hands=hands, must_beat=True)) == {"play QS"}


def test_totals_change_only_when_the_deal_ends():
    all_but_one, last = TRICKS.rsplit(",", 1)
    match = raub(f"{LEAD}, {all_but_one}")
    assert (match.totals, after(match, last).totals) == ((21, 21, 21), (18, 20, 23))


@pytest.mark.parametrize(
    ("role", "deal", "by_tricks"),
    [
        (Role.DECLARER, {}, [4, 3, -2, -3, -4]),
        (Role.FOLLOWER, {}, [2, -1, -2, -3, -4]),
        (Role.DECLARER, {"doubled": True}, [8, 6, -4, -6, -8]),
        (Role.FOLLOWER, {"doubled": True}, [4, -2, -4, -6, -8]),
        (Role.DECLARER, {"muss": True}, [4, -1, -2, -3, -4]),
        (Role.FOLLOWER, {"muss": True}, [4, -1, -2, -3, -4]),
    ],
)
def test_tricks_count_down_and_failures_count_up(role, deal, by_tricks):
    assert [score(role, tricks, **deal) for tricks in range(5)] == by_tricks


@pytest.mark.parametrize(
    ("totals", "winners"), [((4, 2, 9), ()), ((3, 2, 9), (0,)), ((2, 1, 9), (0,)), ((3, 1, 9), (0, 1))]
)
def test_reaching_zero_ends_the_game_and_the_lowest_totals_win(totals, winners):
    match = after(raub(LEAD)._replace(totals=totals), TRICKS)
    assert (match.finished, match.winners) == (bool(winners), winners)
