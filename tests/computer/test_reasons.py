"""The coach's reasons: the figures come from play-outs, and the words fit the figures."""

import re
from dataclasses import replace

import pytest

from bot.engine.forecast import Forecast, Reason, advise, compare
from bot.engine.moves import Move
from bot.engine.review import Decision, Mistake, Review
from bot.games.registry import GAMES
from bot.games.rikiki.rules import bid
from bot.screens.faces import Faces
from bot.screens.reasons import percent, why
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.tables.table import Seat
from bot.text.language import translator
from cogs.coach.screens import hint, review_message
from tests.games.support import after, dealt, new_match, random_game
from tests.support.screens import walk

TOP_TRUMPS, RUBBISH, MIDDLING = "AH KH QH JH", "7C 8D 7S 9S", "9C TC JD QS"


def words(language="en"):
    return Wording(translator(language), Faces(), "french", [Seat(True, 1, name) for name in "ABC"])


def rikiki(hands, moves=""):
    size = len(hands.split("|")[0].split())
    return after(dealt(new_match("rikiki", 3, max_cards=size, series="down"), hands, "2H"), moves)


def raub(hands, moves):
    return after(dealt(new_match("raub", hands.count("|") + 1), hands, "8H"), moves)


def hint_for(match):
    view = match.view(match.to_move()[0])
    return hint(words(), view, advise(view, 0))


def test_a_forecast_weighs_its_play_outs():
    forecast = Forecast.of(bid(1), weights=[3, 1], tricks=[0, 2], scores=[[0, 8], [4, 0]], wins=[0, 1])
    assert forecast == (bid(1), (0.75, 0, 0.25), (2, 3), 0.25, None)
    assert (forecast.exactly(2), forecast.exactly(3), forecast.at_least(1)) == (0.25, 0, 0.25)


def test_only_a_certainty_is_given_as_one():
    assert [percent(share) for share in (0, 0.001, 0.714, 0.999, sum([0.1] * 10))] == [
        "0%",
        "1%",
        "71%",
        "99%",
        "100%",
    ]


def test_a_bid_is_explained_by_how_often_it_is_made():
    assert hint_for(rikiki("AH KH|2C 3C|2D 3D")).splitlines() == [
        "💡 Hint: **Bid 2**",
        "-# Made 100% of the time, Bid 1 only 0%",
    ]


def test_the_forehead_figure_is_the_share_of_the_unseen_cards_that_win():
    # Of 49 cards, only the two of spades and the three below the five of diamonds lose when led.
    view = rikiki("3C|3S|5D").view(0)
    assert compare(view, bid(1), bid(0), 0).advised.exactly(1) == pytest.approx(45 / 49)


def test_a_card_is_explained_by_how_often_the_bid_is_made():
    match = rikiki("9C 5D|8C 6D|TC 2C", "0 bid 1, 1 bid 1, 2 bid 1, 0 play 9C, 1 play 8C")
    assert "Bid made" in hint_for(match)
    assert f"with {words().card('2C')}" in hint_for(match)


@pytest.mark.parametrize(
    ("hands", "moves", "reason"),
    [
        (f"{TOP_TRUMPS}|{RUBBISH}", "1 look", "Gets the 2 tricks 100% of the time"),
        (f"{RUBBISH}|{TOP_TRUMPS}", "1 look", "Accept.* misses 2 tricks [5-9].% of the time"),
        (f"{TOP_TRUMPS}|{RUBBISH}", "1 raub", "Takes a trick 100% of the time"),
        (
            f"{TOP_TRUMPS}|{RUBBISH}|{MIDDLING}|KC KD KS 7D",
            "3 look, 0 accept",
            "Follow takes no trick [5-9].",
        ),
    ],
)
def test_a_raub_call_is_explained_by_the_tricks_that_it_needs(hands, moves, reason):
    assert re.search(reason, hint_for(raub(hands, moves)))


@pytest.mark.parametrize(
    ("advised", "other", "reason"),
    [
        ((-0.5, -1, 0.5), (0, -4, 0.4), "Averages −0.5 points, 0 with Fold"),
        ((0.5, -1, 0.5), (0, -4, 0.4), "Chance to win: 50%, 40% with Fold"),
        ((0.5, -1, 0.4), (0, -4, 0.4), "Others average −1.0, −4.0 with Fold"),
        ((0.04, -4, 0.4), (0, -4, 0.4), "Close call: 0 points, 0 with Fold"),
        ((0, -4, 0.4), (0, -4, 0.4), "Fold came out the same."),
    ],
)
def test_where_the_tricks_do_not_speak_for_a_move_the_first_figure_that_does_is_given(advised, other, reason):
    view = raub(f"{RUBBISH}|{TOP_TRUMPS}", "1 raub").view(0)
    pair = (
        Forecast(Move(verb), (0.7, 0.3), (own, rival), wins)
        for verb, (own, rival, wins) in (("follow", advised), ("fold", other))
    )
    assert why(words(), view, Reason(*pair)) == reason


def test_points_are_written_as_the_language_writes_them():
    view = rikiki("AH KH|2C 3C|2D 3D").view(0)
    reason = Reason(Forecast(bid(1), (0.5, 0.5), (5.5, 0, 0)), Forecast(bid(0), (0.5, 0.5), (4.25, 0, 0)))
    assert "+5,5" in why(words("de"), view, reason)


@pytest.mark.parametrize("name", GAMES)
def test_every_decision_has_a_hint_of_two_lines_from_whole_forecasts(name):
    views = [match.view(seat) for match in random_game(name, 1, deals=2)[0] for seat in match.to_move()]
    choices = [view for view in views if len(view.legal) > 1]
    assert choices
    for view in choices[:: 1 + len(choices) // 10]:
        found = advise(view, 0)
        assert found.move == found.reason.advised.move != found.reason.other.move
        for forecast in found.reason:
            assert forecast.at_least(view.taken[view.seat]) == pytest.approx(1)
            assert len(forecast.scores) == view.players
        assert len(hint(words(), view, found).splitlines()) == 2


def test_a_review_drops_who_was_ready_and_has_its_buttons_in_the_order_of_its_items():
    view = rikiki("AH KH|2C 3C|2D 3D", "1 bid 0").view(0)
    reason = compare(view, bid(2), bid(0), 0)
    views = [replace(view, standing=view.standing._replace(deal_number=number)) for number in (2, 1, 2)]
    review = Review([Mistake(Decision(view, bid(0)), bid(2), 18, reason) for view in views], 3, 3)
    parts = list(walk(review_message(words(), Tap("deal_show", 1), review).view().to_components()))
    assert [part["label"] for part in parts if "label" in part] == ["Deal 2", "Deal 1"]
    shown = "".join(part.get("content", "") for part in parts)
    assert shown.count("Made 100% of the time, Bid 0 only 0%") == 3
    assert "ready" not in shown
