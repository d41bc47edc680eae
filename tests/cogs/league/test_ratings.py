import itertools
import random

import pytest

from cogs.league.model.ratings import Finish, Finisher, Rating, rate


def finish(*places, ranked=True):
    return Finish(
        1, ranked, tuple(Finisher(player, place, place == 1) for player, place in enumerate(places))
    )


def patterns_of_ties(players):
    """Each player after the first either ties with the one before, or does not."""
    for tied in itertools.product([True, False], repeat=players - 1):
        yield list(
            itertools.accumulate(range(players), lambda above, at, tied=tied: above if tied[at - 1] else at)
        )


@pytest.mark.parametrize("players", range(2, 8))
@pytest.mark.parametrize("equal", [Rating(), Rating(31, 4), Rating(18, 2)])
def test_among_equals_finishing_ahead_gains_more_and_a_tie_gains_the_same(players, equal):
    rng = random.Random(players)
    for pattern in patterns_of_ties(players):
        places = [place + 1 for place in rng.sample(pattern, players)]
        after = [one.rating for one in rate(dict.fromkeys(range(players), equal), [finish(*places)])]
        for (place, own), (other, theirs) in itertools.permutations(zip(places, after, strict=True), 2):
            assert (own.shown > theirs.shown) == (place < other), places
            assert (own.mu == pytest.approx(theirs.mu)) == (place == other), places
        assert sum(one.mu for one in after) == pytest.approx(players * equal.mu)


@pytest.mark.parametrize("players", range(2, 8))
def test_a_game_swings_a_rating_no_further_at_a_large_table(players):
    first, *_, last = rate({}, [finish(*range(1, players + 1))])
    assert (first.rating.shown, last.rating.shown) == (1553, 1447)


def test_a_tie_between_newcomers_leaves_both_on_1500():
    assert [after.rating.shown for after in rate({}, [finish(1, 1)])] == [1500, 1500]


def test_an_unranked_game_moves_the_streak_but_not_the_rating():
    (after,) = rate({0: Rating(30, 2, streak=2, best_streak=2)}, [finish(1, ranked=False)])
    assert after.rating == Rating(30, 2, streak=3, best_streak=3)


def test_a_loss_ends_a_streak_and_keeps_the_best():
    history = rate({}, [finish(place, ranked=False) for place in (1, 1, 2, 1)])
    assert [after.rating[2:] for after in history] == [(1, 1), (2, 2), (0, 2), (1, 2)]


def test_a_last_place_never_raises_a_rating_and_a_first_never_lowers_one():
    rng = random.Random(1)
    for _ in range(200):
        before = {
            player: Rating(rng.uniform(10, 40), rng.uniform(1, 8)) for player in range(rng.randint(2, 7))
        }
        first, *_, last = rate(before, [finish(*range(1, len(before) + 1))])
        assert first.rating.shown >= before[first.player_id].shown
        assert last.rating.shown <= before[last.player_id].shown
