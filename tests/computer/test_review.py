import random
from itertools import pairwise

import pytest

from bot.engine import review as reviewing
from bot.engine import shuffle
from bot.engine.computer import Estimate, Level, choose
from bot.engine.review import latest_decisions, review
from bot.games.rikiki.rules import bid
from tests.games.support import SECRET, after, dealt, new_match, random_game


async def here(work, *args):
    return work(*args)


def all_by_hand(match):
    return [[True] * len(deal.moves) for deal in match.log]


async def review_of(match, seat=0):
    return await review(match, seat, all_by_hand(match), here)


def top_trumps_bid_as_nothing(others):
    match = new_match("rikiki", 3, max_cards=3, series="down")
    return after(dealt(match, f"AH KH QH|{others}", "2H"), "0 bid 0")


async def test_bidding_nothing_with_the_top_trumps_is_found_and_priced():
    match = top_trumps_bid_as_nothing("2S 3S 4S|2C 3C 4C")
    (mistake,) = (await review_of(match)).mistakes
    assert (mistake.decision.move, mistake.better) == (bid(0), bid(3))
    assert mistake.loss == pytest.approx(match.rules.score(3, 3) - match.rules.score(0, 3), abs=1)


async def test_the_other_hands_do_not_change_a_review():
    one, other = map(top_trumps_bid_as_nothing, ["2S 3S 4S|2C 3C 4C", "JH TH AS|9H AC AD"])
    assert await review_of(one) == await review_of(other)


@pytest.mark.parametrize("name", ["raub", "rikiki", "ninety_nine"])
def test_decisions_are_the_seats_own_choices_as_it_saw_them(name):
    states, _ = random_game(name, seed=2)
    match = states[-1]
    seen = [
        (before.view(0), now.log[-1].moves[-1][1])
        for before, now in pairwise(states)
        if now.log[-1].moves and now.log[-1].moves[-1][0] == 0 and len(before.view(0).legal) > 1
    ]
    assert latest_decisions(match, 0, all_by_hand(match)) == (seen, len(seen))

    stood_in = [[number != 2] * len(deal.moves) for number, deal in enumerate(match.log, 1)]
    own = [decision for decision in seen if decision[0].standing.deal_number != 2]
    assert 0 < len(own) < len(seen)
    assert latest_decisions(match, 0, stood_in)[0] == own


def test_a_very_long_game_is_cut_to_its_last_decisions(monkeypatch):
    match = random_game("rikiki", seed=2)[0][-1]
    decisions, made = latest_decisions(match, 0, all_by_hand(match))
    assert made > 4
    monkeypatch.setattr(reviewing, "MOST_DECISIONS", 4)
    assert latest_decisions(match, 0, all_by_hand(match)) == (decisions[-4:], made)


async def test_the_worst_of_many_noisy_estimates_is_not_taken_for_a_mistake(monkeypatch):
    def all_equal_but_noisy(view, seed):
        rng = random.Random(f"{view.events}/{view.hand}/{seed}")
        values = sorted(((rng.gauss(0, 1), move) for move in view.legal), reverse=True)
        return [
            Estimate(move, values[0][0] - value, 2**0.5 * (at > 0)) for at, (value, move) in enumerate(values)
        ]

    monkeypatch.setattr(reviewing, "estimate", all_equal_but_noisy)
    reviews = [await review_of(random_game("rikiki", seed, deals=13)[0][-1]) for seed in range(20)]
    assert sum(one.examined for one in reviews) > 300
    assert [one.mistakes for one in reviews] == [[]] * 20


async def test_strongs_own_game_draws_no_remark():
    match, seed = new_match("rikiki", 3, max_cards=4), 1000
    while not match.finished:
        if match.awaits_deal:
            match = shuffle.deal_next(match, SECRET)
        seat, seed = match.to_move()[0], seed + 1
        match = match.apply(*(match.forced() or (seat, choose(match.view(seat), Level.STRONG, seed))))
    found = await review_of(match)
    assert found.examined >= 4
    assert found.mistakes == []
