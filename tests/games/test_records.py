import pytest

from bot.engine.moves import Fault
from bot.engine.notation import NotationError, parse_move
from bot.engine.records import MAX_DEALS, RecordError, read_record, write_record
from bot.games.registry import GAMES
from tests.games.support import SECRET, random_game, sample_record

DEAL = sample_record()["deals"][0]


def error_of(record):
    with pytest.raises(RecordError) as caught:
        read_record(record, GAMES)
    return caught.value


def shuffled_record():
    states, secret = random_game("raub", 1, deals=3)
    return write_record(states[-1], ["North", "East", "South"], secret)


@pytest.mark.parametrize(
    "changes",
    [
        {"game": " Raub "},
        {"rules": {"pack": " FRENCH "}},
        {"stock": "10h  kd\u00a09H "},
        {"stock": "10♥️ K♦\ufe0e 9♡"},
        {"stock": "10 ❤️ k d 9 H"},
        {"moves": [f" {move.swapcase().replace(' ', '  ')} " for move in DEAL["moves"]]},
        {"moves": [*DEAL["moves"][:-1], "1 play 9 ♦️"]},
        {"authors": 5, "anything": {"else": None}},
    ],
    ids=str,
)
def test_a_typed_record_reads_like_a_clean_one(changes):
    assert read_record(sample_record(**changes), GAMES) == read_record(sample_record(), GAMES)


@pytest.mark.parametrize(
    ("changes", "words", "deal", "move"),
    [
        ({"format": 2, "deals": "of a new shape"}, "reads format 1, not format 2", None, None),
        ({"format": True}, '"format" must be a whole number, not true', None, None),
        ({"game": "skat"}, '"raub", "rikiki" or "ninety_nine", not "skat"', None, None),
        ({"players": ["North"]}, "2 to 4 players, not 1", None, None),
        ({"players": ["North", "East", 3]}, "must be text", None, None),
        ({"first_dealer": -1}, "a seat from 0 to 2", None, None),
        ({"rules": {"series": "up"}}, 'no rule "series"; its rules are pack, start', None, None),
        ({"rules": {"start": 52}}, "a whole number from 5 to 51, not 52", None, None),
        ({"rules": {"must_beat": 1}}, "false or true, not 1", None, None),
        ({"game": "rikiki", "rules": {"max_cards": True}}, "null or a whole number from 1 to 15", None, None),
        ({"rules": {"pack": "swiss"}}, '"french" or "hungarian"', None, None),
        ({"deals": [DEAL] * (MAX_DEALS + 1)}, "may hold 10,000 deals", None, None),
        ({"deals": [{"hands": DEAL["hands"], "moves": []}]}, 'the key "stock" is missing', 1, None),
        ({"deals": [DEAL, DEAL]}, "only the last deal may be incomplete", 1, None),
        ({"hands": DEAL["hands"][:2]}, "3 players need 3 hands", 1, None),
        ({"hands": ["AD AH KH", *DEAL["hands"][1:]]}, "is 4, but seat 0 holds 3", 1, None),
        ({"stock": "TH AD"}, "AD is dealt more than once", 1, None),
        ({"stock": "TH 2C"}, "2C is not in the pack", 1, None),
        ({"stock": "1H"}, '"1H" is not a card', 1, None),
        ({"moves": ["2 look", "3 pass"]}, "there is no seat 3", 1, 2),
        ({"moves": ["look"]}, "a seat number and a verb", 1, 1),
        ({"moves": ["2 peek"]}, '"peek" is not a move; the moves are raub, look', 1, 1),
        ({"moves": ["2 look AH"]}, "nothing may follow", 1, 1),
        ({"moves": ["2 play AH KH"]}, "takes one card", 1, 1),
        ({"moves": ["2 bid 2"]}, '"bid" is not a move', 1, 1),
        ({"moves": ["2 exchange 7S 7s"]}, "names a card twice", 1, 1),
        ({"moves": [7]}, "a move must be text", 1, 1),
        ({"shuffle": {"method": 1, "secret": "abc"}}, "64 hexadecimal digits", None, None),
    ],
)
def test_an_error_names_its_cause_and_its_place(changes, words, deal, move):
    error = error_of(sample_record(**changes))
    assert words in error.cause
    assert (error.deal, error.move) == (deal, move)


@pytest.mark.parametrize(("stock", "move"), [("", None), ("TH KD", 6)])
def test_the_stock_must_hold_every_card_that_is_used(stock, move):
    error = error_of(sample_record(stock=stock))
    assert (error.cause.fault, error.deal, error.move) == (Fault.STOCK_NOT_RECORDED, 1, move)


def test_no_deal_may_follow_the_end_of_the_game():
    def robbed_by(dealer):
        return {"hands": DEAL["hands"][:2], "stock": "TH", "moves": [f"{dealer} raub", f"{1 - dealer} fold"]}

    deals = [robbed_by(number % 2) for number in range(4)]
    error = error_of(
        sample_record(players=["North", "East"], first_dealer=0, rules={"start": 5}, deals=deals)
    )
    assert (error.cause, error.deal) == ("the game ended with deal 3, so no deal may follow", 4)


def test_sorted_hands_and_a_short_stock_still_follow_from_the_secret():
    record = shuffled_record()
    last = record["deals"][-1]
    last.update(
        hands=[" ".join(sorted(hand.split())) for hand in last["hands"]], stock=last["stock"][:2], moves=[]
    )
    secret = record["shuffle"]["secret"]
    record["shuffle"]["secret"] = f" {secret.upper()} "
    assert read_record(record, GAMES).secret.hex() == secret


def test_swapped_hands_are_caught_in_their_deal():
    record = shuffled_record()
    record["deals"][1]["hands"].reverse()
    error = error_of(record)
    assert "do not follow from the shuffle's secret" in error.cause
    assert (error.deal, error.move) == (2, None)


def test_a_change_deep_in_the_stock_is_caught():
    record = shuffled_record()
    *top, second_last, last = record["deals"][2]["stock"].split()
    record["deals"][2]["stock"] = " ".join([*top, last, second_last])
    assert "card 19 of the stock" in error_of(record).cause


def test_a_first_dealer_who_was_not_drawn_is_caught():
    record = shuffled_record()
    record["first_dealer"] = (record["first_dealer"] + 1) % 3
    assert "the first dealer does not follow" in error_of(record).cause


@pytest.mark.parametrize(
    "shuffle", [None, "riffle", [1], {"method": 1, "seed": 7}, {"method": 2, "secret": SECRET.hex()}]
)
def test_another_kind_of_shuffle_is_left_unchecked(shuffle):
    assert read_record(sample_record(shuffle=shuffle), GAMES).secret is None


def test_a_bid_is_a_number():
    with pytest.raises(NotationError, match="takes one whole number"):
        parse_move(GAMES["rikiki"], "bid two")
