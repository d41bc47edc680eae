"""The coach's reasons: the figures come from play-outs, and the words fit the figures."""

import re
from dataclasses import replace

import pytest

from bot.engine.forecast import Forecast, Reason, advise, compare
from bot.engine.moves import Move, play
from bot.engine.review import Decision, Mistake, Review
from bot.engine.shuffle import deal_next
from bot.games.registry import GAMES
from bot.games.rikiki.rules import bid
from bot.screens.faces import Faces
from bot.screens.reasons import percent, why
from bot.screens.taps import Tap, parse_tap
from bot.screens.wording import Wording
from bot.tables.table import Seat
from bot.text.language import LANGUAGES, translator
from cogs.coach.screens import ReviewTaps, hint, review_page
from tests.games.support import SECRET, after, dealt, new_match, random_game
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


def test_a_bid_is_explained_by_the_hand_and_how_often_it_is_made():
    assert hint_for(rikiki("AH KH|2C 3C|2D 3D")).splitlines() == [
        "💡 Hint: **Bid 2**",
        "-# You hold the top 2 trumps. You would make it 100% of the time, and a bid of 1 hardly ever.",
    ]


def test_the_forehead_figure_is_the_share_of_the_unseen_cards_that_win():
    # Of 49 cards, only the two of spades and the three below the five of diamonds lose when led.
    view = rikiki("3C|3S|5D").view(0)
    assert compare(view, bid(1), bid(0), 0).advised.exactly(1) == pytest.approx(45 / 49)


def test_a_card_is_explained_by_how_often_the_bid_is_made():
    match = rikiki("9C 5D|8C 6D|TC 2C", "0 bid 1, 1 bid 1, 2 bid 1, 0 play 9C, 1 play 8C")
    assert re.search(
        rf"It takes the trick. It makes your bid \d+% .* and {words().card('2C')} ", hint_for(match)
    )


@pytest.mark.parametrize(
    ("hands", "moves", "reason"),
    [
        (f"{TOP_TRUMPS}|{RUBBISH}", "1 look", "top 4 trumps. You would get your 2 tricks 100% of the time."),
        (
            f"{RUBBISH}|{TOP_TRUMPS}",
            "1 look",
            "no trump, ace or king. Accepting leaves you short of 2 tricks [5-9].%",
        ),
        (f"{TOP_TRUMPS}|{RUBBISH}", "1 raub", "top 4 trumps. You would take a trick 100% of the time."),
        (
            f"{TOP_TRUMPS}|{RUBBISH}|{MIDDLING}|KC KD KS 7D",
            "3 look, 0 accept",
            "You hold no trump, ace or king. If you stay in, you pay 2 points [5-9].%",
        ),
    ],
)
def test_a_raub_call_is_explained_by_the_tricks_that_it_needs(hands, moves, reason):
    assert re.search(reason, hint_for(raub(hands, moves)))


@pytest.mark.parametrize(
    ("advised", "other", "compared"),
    [
        ((-0.5, 0.5), (0, 0.4), " On average, folding is 0.5 points worse."),
        ((0.5, 0.5), (0, 0.4), " It wins you the game 50% of the time, and folding only 40%."),
        ((0.04, 0.4), (0, 0.405), " Folding is about as good."),
        ((-0.5, 0.4), (0, 0.5), ""),
        ((0.5, None), (0, None), ""),
    ],
)
def test_a_figure_is_given_only_if_it_speaks_for_the_advice(advised, other, compared):
    view = raub(f"7H 8D 7S 9S|{TOP_TRUMPS}", "1 raub").view(0)
    pair = (
        Forecast(Move(verb), (0.7, 0.3), (own, 0), wins)
        for verb, (own, wins) in (("follow", advised), ("fold", other))
    )
    assert why(words(), view, Reason(*pair)) == "You hold 1 trump." + compared


@pytest.mark.parametrize(("other", "is_equivalent"), [("KH", True), ("JH", False)])
def test_equivalent_cards_are_never_compared_whatever_the_play_outs_say(other, is_equivalent):
    view = raub(f"AH KH JH 8C|{RUBBISH}", "1 look, 0 accept, 1 follow, 0 exchange, 1 exchange").view(0)
    reason = Reason(Forecast(play("AH"), (0, 0, 1), (-2, 0)), Forecast(play(other), (0, 1), (3, 0)))
    said = f"It is the top trump left. {words().card(other)} is just as good."
    assert (why(words(), view, reason) == said) == is_equivalent


def test_a_raub_card_is_explained_by_the_tricks_that_the_player_needs():
    view = raub(f"7H 8C 7S 7D|{MIDDLING}", "1 look, 0 accept, 1 follow, 0 exchange, 1 exchange")
    reason = Reason(Forecast(play("7D"), (0.2, 0, 0.8), (-1, 0)), Forecast(play("7H"), (0.7, 0, 0.3), (2, 0)))
    assert why(words(), view.view(0), reason, is_mistake=True).startswith(
        f"It saves your trump {words().card('7H')} for later. It gets you the 2 tricks you need 80%"
    )


def test_points_are_written_as_the_language_writes_them():
    view = rikiki("AH KH|2C 3C|2D 3D").view(0)
    reason = Reason(Forecast(bid(1), (0.5, 0.5), (5.5, 0, 0)), Forecast(bid(0), (0.5, 0.5), (4, 0, 0)))
    assert "1,5" in why(words("de"), view, reason)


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
        for language in LANGUAGES:
            _, reason = hint(words(language), view, found).splitlines()
            assert reason.endswith(".")
            assert len(reason) <= 150


def pages_of(review, *asked):
    taps = ReviewTaps(Tap("review_turn", 1), Tap("deal_show", 1))
    return [
        list(walk(review_page(words(), GAMES["rikiki"], taps, review, tap).view().to_components()))
        for tap in asked
    ]


def text_of(page):
    return "\n".join(part.get("content", "") for part in page)


def test_a_review_shows_one_mistake_at_a_time_and_drops_who_was_ready():
    view = rikiki("AH KH|2C 3C|2D 3D", "1 bid 0").view(0)
    reason = compare(view, bid(2), bid(0), 0)
    views = [replace(view, standing=view.standing._replace(deal_number=number)) for number in (2, 1)]
    review = Review([Mistake(Decision(view, bid(0)), bid(2), 18, reason) for view in views], 3, 3)
    for page, deal in zip(pages_of(review, Tap("review"), Tap("review_turn", 1, 1)), (2, 1), strict=True):
        assert f"Deal {deal} of" in text_of(page)
        assert str(Tap("deal_show", 1, deal)) in [part.get("custom_id") for part in page]
        assert text_of(page).count("a bid of 0 hardly ever") == 1
        assert "ready" not in text_of(page)


@pytest.mark.parametrize("tricks", range(1, 8))
def test_a_review_shows_the_earlier_tricks_or_has_them_a_tap_away(tricks):
    match = deal_next(new_match("rikiki", 3, max_cards=9, series="down"), SECRET)
    while len(match.view(None).tricks) < tricks:
        seat = match.to_move()[0]
        match = match.apply(seat, match.legal(seat)[0])
    view = match.view(match.to_move()[0])
    made, *_, better = view.legal
    reason = Reason(*(Forecast(move, (1,), (0, 0, 0)) for move in (better, made)))
    review = Review([Mistake(Decision(view, made), better, 2, reason)], 1, 1)
    (page,) = pages_of(review, Tap("review"))
    more = [parse_tap(part["custom_id"]) for part in page if part.get("label") == "Earlier tricks"]
    assert bool(more) == (tricks > 4)
    shown = "".join(map(text_of, [page, *pages_of(review, *more)]))
    assert all(words().card(card) in shown for trick in view.tricks for _, card in trick.plays)
    assert "as good" not in shown
    assert "Rikiki · Deal 1" in shown
    assert "▶️ **You**" in shown
    assert "won this trick" not in shown
