import random
from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import combinations, product

import pytest

from bot.games.registry import GAMES
from bot.store import servers
from bot.tables.results import Placing, Result
from bot.tables.table import Place, Setup
from cogs.nights.model import course, people, terms
from cogs.nights.model.night import Entrant, Night, Outcome, Stage, Weekly
from cogs.nights.model.scoring import points_for
from cogs.nights.model.seating import seat, table_sizes
from cogs.nights.model.standings import standings
from cogs.nights.store import nights as stored

RIKIKI = GAMES["rikiki"]
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def result(places, quitter=None):
    return Result(
        tuple(Placing(True, 0, place, at == quitter) for at, place in enumerate(places)), True, True
    )


def gathered(count, **fields):
    entrants = tuple(Entrant(number, f"P{number}", "en", is_here=True) for number in range(1, count + 1))
    setup = Setup(RIKIKI, RIKIKI.presets["quick"].rules)
    return Night(1, 0, 0, id=7, place=Place(1, 2), setup=setup, entrants=entrants, **fields)


def played(night, rng):
    night = course.next_round(night, 0)
    for seating in night.seatings:
        size = len(seating.people)
        finish = result(rng.sample(range(1, size + 1), size))
        points = tuple((person, points_for(finish, at)) for at, person in enumerate(seating.people))
        night = night.with_seating(seating.table_id, points=points)
    return night


@pytest.mark.parametrize(
    ("game", "sizes"),
    [("rikiki", [4, 4, 3]), ("rikiki", [5]), ("rikiki", [3, 3]), ("rikiki", [2]), ("raub", [3, 2])],
)
def test_table_sizes_by_example(game, sizes):
    assert table_sizes(GAMES[game], sum(sizes)) == sizes


@every_game
def test_tables_are_even_and_only_a_small_night_needs_computers(game):
    for count in range(1, 101):
        sizes = table_sizes(game, count)
        assert sum(sizes) == count
        assert max(sizes) - min(sizes) <= 1
        assert max(sizes) <= game.players[-1]
        assert min(sizes) >= game.players[0] or count < 2 * game.players[0]


@every_game
def test_a_round_is_short_and_still_ranked_at_every_table(game):
    rules = terms.short_rules(game, game.rules_model())
    assert terms.round_seconds(Setup(game, rules)) <= 30 * 60
    assert all(game.is_long_enough_to_rank(rules, size) for size in game.players if size <= 5)


def test_a_round_keeps_the_servers_own_rules():
    rules = terms.short_rules(RIKIKI, RIKIKI.rules_model(pack="hungarian"))
    assert rules.differences() == {"pack": "hungarian", "max_cards": 5}


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_every_table_size_has_the_same_best_worst_and_mean_whatever_the_ties(size):
    for scores in product(range(size), repeat=size):
        places = [1 + sum(other > own for other in scores) for own in scores]
        assert sum(points_for(result(places), at) for at in range(size)) == 6 * size
    clear = result(range(1, size + 1))
    assert (points_for(clear, 0), points_for(clear, size - 1)) == (12, 0)


def test_those_who_quit_score_nothing_even_in_a_tie():
    assert points_for(result([1, 2, 2], quitter=2), 2) == 0


def test_without_repeats_to_avoid_the_tables_go_down_the_standings():
    assert seat(range(7), [4, 3], []) == [[0, 1, 2, 3], [4, 5, 6]]


def test_the_fewest_places_change_to_avoid_a_repeat():
    assert seat(range(8), [4, 4], [[0, 3]]) == [[0, 1, 2, 4], [3, 5, 6, 7]]


@pytest.mark.parametrize(("count", "most_repeats"), [(11, 9), (20, 3), (100, 0)])
def test_later_rounds_seat_by_standing_with_few_repeats(count, most_repeats):
    for seed in range(5):
        rng = random.Random(seed)
        before = played(played(replace(gathered(count), id=seed), rng), rng)
        night = played(before, rng)
        tables = [seating.people for seatings in night.rounds for seating in seatings]
        met = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
        assert sum(met.values()) - len(met) <= most_repeats
        points = {row.entrant.user_id: row.points for row in standings(before)}
        means = [sum(map(points.get, one.people)) / len(one.people) for one in night.seatings]
        assert means[0] > 12 > means[-1]


def test_somebody_alone_plays_but_the_last_of_a_crowd_does_not():
    assert course.next_round(gathered(1), 0).stage is Stage.ROUND
    night = played(gathered(3), random.Random(0))
    night = people.leave(people.leave(night, 0, 1), 0, 2)
    assert course.next_round(night, 0).outcome is Outcome.PLAYED


def test_a_weekly_night_stops_after_three_empty_weeks():
    night, weeks = gathered(0, weekly=Weekly(datetime.fromisoformat("2026-01-02 20:00"))), 0
    while night and weeks < 9:
        night, weeks = course.next_week(course.finish(night, night.starts_at), night.starts_at), weeks + 1
    assert weeks == 3


def test_deleting_a_person_moves_nobody_else():
    night = played(gathered(7), random.Random(0))
    forgotten = people.forget(people.forget(night, 0, 1), 0, 2)
    assert [row[::2] for row in standings(forgotten)] == [row[::2] for row in standings(night)]
    assert (forgotten.entrant(1), forgotten.seating_of(2), forgotten.organiser_id) == (None, None, None)


async def test_a_night_is_stored_whole_and_purged_with_its_server(db):
    night = played(gathered(7, weekly=Weekly(datetime.fromisoformat("2026-01-02 20:00"))), random.Random(0))
    night = course.finish(night, 5)
    await stored.add(db, night)
    await db.run("INSERT INTO nights VALUES (8, 3, 4, 'rikiki', '{}', 'en', '{')")
    assert await stored.load_all(db) == ([night], [8])
    await servers.leave(db, [1], 0)
    await servers.begin_purge(db, 1, 0)
    assert await stored.load_all(db) == ([], [8])
