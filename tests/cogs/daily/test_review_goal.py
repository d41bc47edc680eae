"""The daily ranks a person's own points, so its review and its par go by those alone."""

import pytest

from bot.engine import review
from bot.engine.computer import estimate
from bot.engine.forecast import compare
from bot.games.registry import GAMES
from cogs.daily.model import attempt as engine
from cogs.daily.model.attempt import SEAT, par
from cogs.daily.model.review import review_attempt
from tests.cogs.daily.test_deals import daily_of, walk


async def at_once(work, *args):
    return work(*args)


def judged_views(attempt):
    return [view for index in range(len(attempt.log)) for view, _ in attempt.choices(index)]


def gain(view, better, other):
    """In the person's own points, by play-outs."""
    advised, made = (one.scores[SEAT] for one in compare(view, better, other, seed=1))
    return made - advised if GAMES[view.game].lowest_wins else advised - made


@pytest.mark.parametrize("game", GAMES)
async def test_every_mistake_in_a_review_costs_the_person_points(game):
    daily = daily_of(GAMES[game])
    *_, attempt = walk(daily._replace(deals=daily.deals[: 1 if game == "ninety_nine" else 2]), seed=1)
    sign = -1 if GAMES[game].lowest_wins else 1
    mistakes = (await review_attempt(attempt, at_once)).mistakes
    assert mistakes
    for advised, made in (one.reason for one in mistakes):
        assert (advised.wins, advised.lead) == (None, None)
        assert sign * advised.scores[SEAT] > sign * made.scores[SEAT]


def test_what_a_fold_costs_in_raub_is_the_persons_own_points():
    attempts = (list(walk(daily_of(GAMES["raub"], seed), seed))[-1] for seed in range(3))
    views = [view for one in attempts for view in judged_views(one) if "fold" in map(str, view.legal)]
    assert len(views) >= 3
    for view in views:
        best, other = estimate(view, seed=0)
        assert other.loss == pytest.approx(gain(view, best.move, other.move), abs=3 * other.error + 0.1)


async def test_par_is_played_from_the_views_that_the_review_judges(monkeypatch):
    daily, played, judged = daily_of(GAMES["raub"]), [], []
    monkeypatch.setattr(engine, "choose", lambda view, *_: played.append(view) or view.legal[0])
    par(daily, 0)
    monkeypatch.setattr(review, "_suspect", lambda decision, _: judged.append(decision.view))
    await review_attempt(list(walk(daily, seed=1))[1], at_once)
    assert judged[0] in played
