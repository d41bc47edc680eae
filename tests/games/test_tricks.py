import pytest

from bot.engine.tricks import duty, leading


def plays(cards):
    return tuple(enumerate(cards.split()))


def allowed(hand, trick, trumps="H", must_trump=True, must_beat=False):
    return " ".join(duty(tuple(hand.split()), plays(trick), trumps, must_trump, must_beat).cards)


def test_any_card_may_be_led():
    assert allowed("AS 7H 8C", "") == "AS 7H 8C"


def test_you_must_follow_suit_but_need_not_beat():
    assert allowed("AS 7S 7H 8C", "TS") == "AS 7S"


def test_without_the_suit_you_must_trump_even_under_a_higher_trump():
    assert allowed("7H 8C", "TS AH") == "7H"


def test_with_neither_suit_nor_trump_any_card_will_do():
    assert allowed("7D 8C", "TS") == "7D 8C"


def test_without_must_trump_any_card_will_do():
    assert allowed("7H 8C", "TS", must_trump=False) == "7H 8C"


def test_must_beat_binds_when_following_and_when_trumping():
    assert allowed("AS 7S", "TS", must_beat=True) == "AS"
    assert allowed("AH 7H 8C", "TS 9H", must_beat=True) == "AH"


def test_must_beat_asks_nothing_once_the_trick_is_out_of_reach():
    assert allowed("AS 7S AH", "TS 7H", must_beat=True) == "AS 7S"


def test_must_beat_leaves_a_free_discard_free():
    assert allowed("AH 8C", "TS", must_trump=False, must_beat=True) == "AH 8C"


@pytest.mark.parametrize(
    ("trick", "trumps", "winner"),
    [("TS JS 9S", "H", "JS"), ("2S AC AD", None, "2S"), ("AS 2H KS", "H", "2H"), ("AS JH QH", "H", "QH")],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_led_suit(trick, trumps, winner):
    assert leading(plays(trick), trumps)[1] == winner
