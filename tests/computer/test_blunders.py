"""A position for each kind of plain blunder that `normal` made in 1.0.0."""

import pytest

from benchmarks.players import raub_1_0_0, rikiki_1_0_0
from bot.engine.computer import Level, choose, estimate
from tests.games.support import after, dealt, new_match


def check(match, frozen, right):
    view = match.view(match.to_move()[0])
    losses = {str(one.move): one.loss for one in estimate(view, 0)}
    assert str(choose(view, Level.NORMAL, 0)) == right != str(frozen(view))
    assert losses[right] <= losses[str(frozen(view))]


@pytest.mark.parametrize(
    ("hands", "moves", "right"),
    [
        pytest.param(
            "KH 5D|8H 6D|AH 9H",
            "0 bid 1, 1 bid 0, 2 bid 1, 0 play KH, 1 play 8H",
            "play 9H",
            id="keeps the sure trick that guarantees its bid",
        ),
        pytest.param(
            "5H 6D|8C 7D|TC 2C",
            "0 bid 1, 1 bid 0, 2 bid 0",
            "play 6D",
            id="leads a loser while its trump can wait",
        ),
        pytest.param(
            "3H QC|8C 7D|TC 2C",
            "0 bid 0, 1 bid 1, 2 bid 1",
            "play 3H",
            id="gets off lead with the card likeliest to lose, though it is a trump",
        ),
        pytest.param(
            "AD QD 3C 4C 5D|KD JD 5C 6C 7C|4D 3D TD JS QS",
            "0 bid 2, 1 bid 1, 2 bid 1, 0 play AD, 1 play JD, 2 play 3D, "
            "0 play QD, 1 play KD, 2 play 4D, 1 play 7C",
            "play JS",
            id="keeps a card that has become the best of its suit",
        ),
        pytest.param(
            "AS TS|4C 3D|7C 8C|5C 6C",
            "",
            "bid 0",
            id="leaves a doubtful trick out of its bid",
        ),
    ],
)
def test_rikiki(hands, moves, right):
    match = new_match(
        "rikiki", hands.count("|") + 1, series="down", max_cards=len(hands.split("|")[0].split())
    )
    check(after(dealt(match, hands, "2H"), moves), rikiki_1_0_0.normal, right)


@pytest.mark.parametrize(
    ("hands", "moves", "right"),
    [
        pytest.param(
            "9C TC JD QD|8S AD 7D 7H",
            "1 raub, 0 follow, 0 exchange, 1 exchange",
            "discard 8S",
            id="discards a lone card rather than the guard of an ace",
        ),
        pytest.param(
            "AS AH 9H TC|7S 9D 8D 7D",
            "1 look, 0 accept, 1 follow, 0 exchange, 1 exchange, 0 play AS, 1 play 7S, 0 play AH, 1 play 7D",
            "play 9H",
            id="cashes a trump that nobody can beat, so that the others must discard",
        ),
    ],
)
def test_raub(hands, moves, right):
    check(after(dealt(new_match("raub", 2), hands, "KH"), moves), raub_1_0_0.normal, right)
