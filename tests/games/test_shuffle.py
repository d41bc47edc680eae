import hashlib
from collections import Counter

import pytest

from bot.engine import shuffle
from bot.engine.cards import PACK_32, PACK_52
from tests.games.support import SECRET, new_match

DEAL_1 = "7H KS 7D 9S 9H 8D JC 7C QC KC KH 9D 9C JS 7S AH TS AC QS QD 8H TC TH AS 8S TD KD 8C JD QH JH AD"


def secrets(count):
    return [hashlib.sha256(str(number).encode()).digest() for number in range(count)]


def looks_uniform(counts, cells):
    """Chi-squared within four standard deviations of its mean."""
    expected = counts.total() / cells
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == cells and abs(chi_squared - cells) < 4 * (2 * cells) ** 0.5


def test_method_1_gives_the_documented_results():
    assert shuffle.commitment(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert [shuffle.first_dealer(SECRET, players) for players in range(2, 8)] == [0, 1, 0, 1, 4, 1]
    assert " ".join(shuffle.shuffled(PACK_32, SECRET, 1)) == DEAL_1
    assert " ".join(shuffle.shuffled(PACK_52, SECRET, 2)[:8]) == "QC 3S 5D 9D 8D JS 6D AH"


def test_hands_come_off_the_top_by_seat_and_the_rest_is_the_stock():
    hands, stock, _ = shuffle.deal_next(new_match("raub", 3), SECRET).log[0]
    assert " ".join(card for cards in (*hands, stock) for card in cards) == DEAL_1


@pytest.mark.parametrize("pack", [PACK_32, PACK_52], ids=len)
def test_every_card_is_as_likely_in_every_place(pack):
    places = Counter(
        place for secret in secrets(2000) for place in enumerate(shuffle.shuffled(pack, secret, 1))
    )
    assert looks_uniform(places, len(pack) ** 2)


def test_every_order_is_as_likely_over_the_deals_of_one_game():
    assert looks_uniform(Counter(shuffle.shuffled(PACK_32[:5], SECRET, deal) for deal in range(12_000)), 120)


@pytest.mark.parametrize("players", range(2, 8))
def test_every_seat_is_as_likely_to_deal_first(players):
    assert looks_uniform(Counter(shuffle.first_dealer(secret, players) for secret in secrets(2000)), players)


def test_a_word_that_would_favour_low_numbers_is_passed_over():
    # Too rare to meet through a secret: 2**32 - 1 is the only such word for a bound of 3.
    assert shuffle._below(iter([2**32 - 1, 2**32 - 2]), 3) == 2
