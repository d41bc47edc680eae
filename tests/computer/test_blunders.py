"""There is a position for each kind of plain blunder that `strong` found in reviewing `normal`."""

import pytest

from bot.engine.computer import Level, choose, estimate
from bot.engine.moves import play
from tests.games.support import after, dealt, new_match


def check(match, wrong, right):
    view = match.view(match.to_move()[0])
    losses = {str(one.move): one.loss for one in estimate(view, 0)}
    assert str(choose(view, Level.NORMAL, 0)) == right
    assert losses[right] <= losses[wrong]


@pytest.mark.parametrize(
    ("hands", "moves", "wrong", "right"),
    [
        pytest.param(
            "KH 5D|8H 6D|AH 9H",
            "0 bid 1, 1 bid 0, 2 bid 1, 0 play KH, 1 play 8H",
            "play AH",
            "play 9H",
            id="keeps the sure trick that guarantees its bid",
        ),
        pytest.param(
            "5H 6D|8C 7D|TC 2C",
            "0 bid 1, 1 bid 0, 2 bid 0",
            "play 5H",
            "play 6D",
            id="leads a loser while its trump can wait",
        ),
        pytest.param(
            "3H QC|8C 7D|TC 2C",
            "0 bid 0, 1 bid 1, 2 bid 1",
            "play QC",
            "play 3H",
            id="gets off lead with the card likeliest to lose, though it is a trump",
        ),
        pytest.param(
            "AS TS|4C 3D|7C 8C|5C 6C",
            "",
            "bid 1",
            "bid 0",
            id="leaves a doubtful trick out of its bid",
        ),
    ],
)
def test_rikiki(hands, moves, wrong, right):
    match = new_match(
        "rikiki", hands.count("|") + 1, series="down", max_cards=len(hands.split("|")[0].split())
    )
    check(after(dealt(match, hands, "2H"), moves), wrong, right)


@pytest.mark.parametrize(
    ("hands", "moves", "wrong", "right"),
    [
        pytest.param(
            "9C TC JD QD|8S AD 7D 7H",
            "1 raub, 0 follow, 0 exchange, 1 exchange",
            "discard 7D",
            "discard 8S",
            id="discards a lone card rather than the guard of an ace",
        ),
        pytest.param(
            "AS AH 9H TC|7S 9D 8D 7D",
            "1 look, 0 accept, 1 follow, 0 exchange, 1 exchange, 0 play AS, 1 play 7S, 0 play AH, 1 play 7D",
            "play TC",
            "play 9H",
            id="cashes a trump that nobody can beat, so that the others must discard",
        ),
        pytest.param(
            "8D AS QH AC|AD JS 9H 7C",
            "1 look, 0 accept, 1 follow, 0 exchange, 1 exchange, 0 play 8D, 1 play AD, 1 play JS, 0 play AS",
            "play AC",
            "play QH",
            id="draws the low trumps with the second best before it cashes an ace",
        ),
    ],
)
def test_raub(hands, moves, wrong, right):
    check(after(dealt(new_match("raub", 2), hands, "KH"), moves), wrong, right)


@pytest.mark.parametrize(
    ("hands", "bids", "cards", "wrong", "right"),
    [
        pytest.param(
            "KS 9S 8S KH JH 7H AC KC QC 7C AD 8D|QS JS 7S 6S TC 6C KD QD JD TD 9D 6D"
            "|AS TS AH QH TH 9H 8H 6H JC 9C 8C 7D",
            "0 bid 8S JH KS, 1 bid JS QS TC, 2 bid 7D AS TS",
            "KH 9D 8H 6D 9H 8D QC 6C JC 9S 6S 8C AD KD 9C 7H",
            "7S",
            "QD",
            id="trumps when it needs every trick that is left",
        ),
        pytest.param(
            "AS KS QS AH QH TH 9H 8H 7H AC 9C JD|JS TS 9S 8S 7S KH 8C 6C TD 9D 8D 7D"
            "|6S JH 6H KC QC JC TC 7C AD KD QD 6D",
            "0 bid AH AS JD, 1 bid 7D 7S 8S, 2 bid 6D 6S JC",
            "9C 8C 7C QS 9S TC KS TS JH",
            "AC",
            "QH",
            id="leads no winner once it has its bid",
        ),
        pytest.param(
            "TD 7C QS AD QH JD 9D AC 8C QC TS JH|KC 6S 9S 6C 9C 8D TH KS AS KD 6D 7H"
            "|9H 7S 8S JS 8H JC 7D TC QD 6H KH AH",
            "0 bid JH QS TS, 1 bid 8D AS KD, 2 bid 7D 7S QD",
            "QH TH",
            "8H",
            "AH",
            id="takes a trick on offer rather than count on doubtful cards",
        ),
        pytest.param(
            "TS QH JH 9H 8H 7H QC TC 6C AD 8D 6D|KS 9S 8S 7S 6S AH AC KC 9C 8C TD 7D"
            "|AS QS JS KH TH 6H JC 7C KD QD JD 9D",
            "0 bid 8D AD TS, 1 bid 7D AH TD, 2 bid AS JS KH",
            "QC KC JC",
            "8C",
            "AC",
            id="cashes the winner that it needs before it can be trumped",
        ),
    ],
)
def test_ninety_nine(hands, bids, cards, wrong, right):
    match = after(dealt(new_match("ninety_nine", 3, first_trump="diamonds"), hands, ""), bids)
    for card in cards.split():
        match = match.apply(*match.to_move(), play(card))
    check(match, f"play {wrong}", f"play {right}")


def test_ninety_nine_leads_no_suit_that_the_others_are_out_of_once_it_has_its_bid():
    hands = (
        "AC KC AD QD AH JH 9H 6H 6D QS TC 9D|9C 8C KH TH QH AS KS 9S 7C KD JD TD"
        "|6C QC 8H TS 7H JS 8S 7S 6S JC 8D 7D"
    )
    match = dealt(new_match("ninety_nine", 3), hands, "")
    match = match._replace(deal=match.deal._replace(trumps="C"))
    match = after(match, "0 bid 9D QS TC, 1 bid JD KD TD, 2 bid 6S 7D 8D")
    for card in ["AC", "9C", "6C", "KC", "8C", "QC", "AD", "KH", "8H", "QD", "TH", "TS"]:
        match = match.apply(*match.to_move(), play(card))
    check(match, "play 6D", "play 6H")
