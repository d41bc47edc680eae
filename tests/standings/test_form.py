import random

from bot.standings.form import Finish, Finisher, Form, replay


def finish(*places, ranked=True):
    return Finish(
        1, ranked, tuple(Finisher(player, place, place == 1) for player, place in enumerate(places))
    )


def test_a_tie_between_newcomers_leaves_both_on_1500():
    assert [after.form.rating for after in replay({}, [finish(1, 1)])] == [1500, 1500]


def test_an_unranked_game_moves_the_streak_but_not_the_rating():
    (after,) = replay({0: Form(30, 2, streak=2, best_streak=2)}, [finish(1, ranked=False)])
    assert after.form == Form(30, 2, streak=3, best_streak=3)


def test_a_loss_ends_a_streak_and_keeps_the_best():
    history = replay({}, [finish(place, ranked=False) for place in (1, 1, 2, 1)])
    assert [after.form[2:] for after in history] == [(1, 1), (2, 2), (0, 2), (1, 2)]


def test_a_last_place_never_raises_a_rating_and_a_first_never_lowers_one():
    rng = random.Random(1)
    for _ in range(200):
        before = {player: Form(rng.uniform(10, 40), rng.uniform(1, 8)) for player in range(rng.randint(2, 7))}
        first, *_, last = replay(before, [finish(*range(1, len(before) + 1))])
        assert first.form.rating >= before[first.player_id].rating
        assert last.form.rating <= before[last.player_id].rating
