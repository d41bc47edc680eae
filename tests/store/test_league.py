import random
from collections import Counter
from contextlib import closing
from itertools import groupby
from zoneinfo import ZoneInfo

import pytest

from bot.games.registry import GAMES
from bot.standings.boards import Period
from bot.standings.form import replay
from bot.standings.results import CountsAs
from bot.standings.weeks import Week
from bot.store import careers, forms, leaderboards, league, people, schema, servers
from bot.tables.table import Place
from tests.standings.support import in_week, moment, points_of, ratings_of, rows_in, store_game

HERE, ELSEWHERE = 1, 2
USERS = {f"Sample {number}": number for number in range(1, 13)}
START = moment("2026-03-16")


@pytest.fixture
def db(tmp_path):
    with closing(schema.open_for_writing(tmp_path / "adut.db")) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        yield connection


def random_games(db, count, guild_id=HERE, start=START):
    """One every few hours, with ties, lone players and unranked games among them."""
    rng, played = random.Random(start + guild_id), []
    for number in range(count):
        names = rng.sample(list(USERS), rng.randint(1, 4))
        places = {(USERS[name], name): rng.randint(1, 3) for name in names}
        details = {"game": rng.choice(list(GAMES)), "ranked": rng.random() < 0.9}
        played.append(store_game(db, Place(guild_id, 5), start + number * 3 * 3600, places, **details))
    return played


def scores(db, game, week=None, guild_id=HERE, counts_as=CountsAs.RANKED):
    rows = leaderboards.ranking(db, guild_id, week, game, counts_as, [], limit=100).rows
    assert [row.place for row in rows] == [1 + sum(other.score > row.score for other in rows) for row in rows]
    return {row.name: row.score for row in rows}


def void(db, game):
    return league.void(db, HERE, game.table_id, [{}] * 4)


def rebuild(db):
    while piece := forms.next_piece(db):
        forms.save_piece(db, piece.rebuild, replay(piece.before, piece.finishes))


def assert_all_time_is_right(db, played, guild_id=HERE):
    for game in GAMES:
        games = [one for one in played if one.game == game]
        assert scores(db, game, guild_id=guild_id) == ratings_of(games)
        for name, user_id in USERS.items():
            wins = [one.places[name] == 1 for one in games if name in one.places]
            runs = [len(list(run)) * won for won, run in groupby(wins)]
            met = [one.places for one in games if {name, "Sample 6"} <= one.places.keys() and user_id != 6]
            signs = Counter(
                (places["Sample 6"] > places[name]) - (places["Sample 6"] < places[name]) for places in met
            )
            expected = wins and [
                (len(wins), sum(wins), runs[-1], max(runs), (signs[-1], signs[0], signs[1]) if met else None)
            ]
            found = [one for one in careers.careers(db, guild_id, user_id, 6) if one.game == game]
            assert [
                (one.games, one.wins, one.streak, one.best_streak, one.rivalry) for one in found
            ] == expected


@pytest.mark.parametrize(
    "zone", ["UTC", "Europe/Sarajevo", "Asia/Kathmandu", "Pacific/Kiritimati", "America/Adak"]
)
def test_a_weeks_board_holds_just_the_games_that_ended_in_that_week_of_that_zone(db, zone):
    played, _ = random_games(db, 170), random_games(db, 20, ELSEWHERE)
    for game in played[::7]:
        assert void(db, game)
        played.remove(game)
    for week in (Week.at(START, ZoneInfo(zone)).plus(weeks) for weeks in range(-1, 4)):
        for game in GAMES:
            games = [one for one in in_week(played, week.monday, week.zone) if one.game == game]
            assert scores(db, game, week) == points_of(games)
            solo = [seat for one in games if len(one.places) == 1 for seat in one.places.items()]
            wins = {name: solo.count((name, 1)) for name, _ in solo}
            assert scores(db, game, week, counts_as=CountsAs.SOLO) == wins


def test_ratings_streaks_and_rivalries_follow_the_games_of_their_own_server(db):
    played, others = random_games(db, 80), random_games(db, 30, ELSEWHERE)
    assert_all_time_is_right(db, played)
    assert_all_time_is_right(db, others, ELSEWHERE)


def test_a_rebuild_ends_right_though_games_finish_and_are_voided_while_a_piece_is_worked_out(db, monkeypatch):
    monkeypatch.setattr(forms, "GAMES_A_PIECE", 5)
    rng, played = random.Random(3), random_games(db, 80)
    assert void(db, played.pop(0))
    for step in range(30):
        if piece := forms.next_piece(db):
            played += random_games(db, 1, start=played[-1].ended_at + 1)
            inside = [game for game in played if game.game == piece.rebuild.game]
            if step % 3 == 0:
                played.remove(struck := rng.choice(inside))
                assert void(db, struck)
            forms.save_piece(db, piece.rebuild, replay(piece.before, piece.finishes))
    rebuild(db)
    assert_all_time_is_right(db, played)


def test_a_piece_is_dropped_if_one_of_its_own_games_is_voided_meanwhile(db):
    played = [
        store_game(db, Place(HERE, 5), START + at, {(1, "Sample 1"): 1, (2, "Sample 2"): 2})
        for at in range(4)
    ]
    void(db, played.pop(0))
    piece = forms.next_piece(db)
    void(db, played.pop(1))
    forms.save_piece(db, piece.rebuild, replay(piece.before, piece.finishes))
    rebuild(db)
    assert_all_time_is_right(db, played)


def test_a_game_is_voided_once_and_only_by_its_own_server(db):
    game = store_game(db, Place(HERE, 5), START, {(1, "Sample 1"): 1, (2, "Sample 2"): 2})
    assert not league.void(db, ELSEWHERE, game.table_id, [{}] * 2)
    assert [void(db, game), void(db, game)] == [True, False]
    assert_all_time_is_right(db, [])
    assert leaderboards.week_report(db, HERE, Week.at(START)) is None


def test_a_deleted_person_keeps_their_part_in_others_ratings_even_through_a_rebuild(db):
    played = random_games(db, 60)
    people.erase(db, 1)
    void(db, played.pop(0))
    rebuild(db)
    for game in GAMES:
        expected = ratings_of([one for one in played if one.game == game])
        expected[None] = expected.pop("Sample 1")
        assert scores(db, game) == expected


def test_a_page_past_the_end_gives_the_last_one(db):
    random_games(db, 60)
    board = leaderboards.leaderboard(db, HERE, 1, Week.at(START), "raub", Period.ALL_TIME, page=999)
    assert (board.page, len(board.ranked.rows), board.ranked.size) == (1, 2, 12)


def test_a_server_that_comes_back_during_its_purge_starts_afresh_and_others_lose_nothing(db, tmp_path):
    others = random_games(db, 20, ELSEWHERE)
    random_games(db, 120)
    servers.leave(db, [HERE], START)
    assert servers.begin_purge(db, HERE, START)
    servers.join(db, HERE)
    fresh = []
    while servers.is_purging(db):
        servers.purge_piece(db)
        fresh += random_games(db, 1, start=START + len(fresh))
    assert len(fresh) > 3
    assert_all_time_is_right(db, fresh)
    assert_all_time_is_right(db, others, ELSEWHERE)

    servers.leave(db, [HERE, ELSEWHERE], START)
    for guild_id in (HERE, ELSEWHERE):
        servers.begin_purge(db, guild_id, START)
    while servers.is_purging(db):
        servers.purge_piece(db)
    assert rows_in(tmp_path / "adut.db") == {}


def test_the_work_of_finishing_a_game_does_not_grow_with_the_servers_history(db):
    def steps_to_finish():
        steps = []
        db.set_progress_handler(lambda: steps.append(1), 1)
        store_game(db, Place(HERE, 5), START, {(1, "Sample 1"): 1, (2, "Sample 2"): 2})
        db.set_progress_handler(None, 1)
        return len(steps)

    steps_to_finish()
    early = steps_to_finish()
    for _ in range(100):
        steps_to_finish()
    assert steps_to_finish() <= early
