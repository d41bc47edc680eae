"""What every game's daily must hold to."""

import random
import statistics

import pytest

from bot.engine.computer import Level
from bot.engine.daily import deals_of
from bot.games.registry import GAMES
from cogs.daily.model import attempt as engine
from cogs.daily.model.attempt import SEAT, Attempt, Daily, par


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


def daily_of(game, seed=0):
    return Daily(game, 1, deals_of(game), bytes([seed]) * 32)


def walk(daily, seed):
    """The attempt at each of its decisions, and at its end."""
    rng, attempt = random.Random(seed), Attempt.begin(daily)
    while not attempt.finished:
        yield attempt
        attempt = attempt.apply(rng.choice(attempt.view.legal))
    yield attempt


def test_an_attempt_rests_only_at_a_real_choice_and_takes_a_few_minutes(game):
    lengths = []
    for seed in range(10):
        *steps, last = walk(daily_of(game, seed), seed)
        assert all(step.match.to_move() == (SEAT,) for step in steps)
        assert all(len(step.view.legal) > 1 for step in steps)
        assert len({step.decision for step in (*steps, last)}) == len(steps) + 1
        assert len(last.scores) == len(last.log) == len(deals_of(game))
        lengths.append(len(steps))
    assert 18 <= statistics.fmean(lengths) <= 32
    assert len({deal.players for deal in deals_of(game)}) == 1


def test_everyone_gets_the_same_cards_whatever_they_did_before(game):
    one, other = (list(walk(daily_of(game), seed))[-1] for seed in (1, 2))
    assert one.log != other.log
    hands = [[attempt.deal(at).log[0].hands for at in range(len(one.log))] for attempt in (one, other)]
    assert hands[0] == hands[1]
    assert len(set(hands[0])) == len(one.log)
    assert daily_of(game, 1).replay(0).log[0].hands != hands[0][0]


def test_the_same_moves_get_the_same_replies_also_after_a_replay(game):
    daily = daily_of(game)
    for step, again in zip(walk(daily, 1), walk(daily, 1), strict=True):
        resumed = Attempt.resume(daily, again.log, again.results)
        assert (resumed.log, resumed.view) == (step.log, step.view)


def test_par_is_what_a_person_scores_who_plays_as_strong_does(game, monkeypatch):
    levels, choose = set(), engine.choose

    def watched(view, level, seed):
        levels.add((view.seat == SEAT, level))
        return choose(view, level, seed)

    daily = daily_of(game)
    attempt = Attempt.begin(daily)
    while not attempt.scores:
        attempt = attempt.apply(daily.choice(attempt.match, SEAT, Level.STRONG))
    monkeypatch.setattr(engine, "choose", watched)
    assert par(daily, 0) == attempt.scores[0]
    assert levels == {(True, Level.STRONG), (False, Level.NORMAL)}
