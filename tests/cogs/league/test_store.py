import random
from collections import Counter
from itertools import groupby, product
from zoneinfo import ZoneInfo

import pytest

from bot.calendar import Month, Week
from bot.games.registry import GAMES
from bot.store import people, servers
from bot.store.rankings import ROWS_A_PAGE
from bot.tables.results import CountsAs
from bot.tables.table import Place
from cogs.league.model.ratings import rate
from cogs.league.store import careers, leaderboards, ratings, titles
from cogs.league.store import counting as league
from cogs.weekly.store import week_report
from tests.support.league import in_month, in_week, moment, points_of, ratings_of, rows_in, store_game

HERE, ELSEWHERE = 1, 2
USERS = {f"Sample {number}": number for number in range(1, 13)}
START = moment("2026-03-16")


async def random_games(db, count, guild_id=HERE, start=START):
    """One every few hours, with ties, lone players and unranked games among them."""
    rng, played = random.Random(start + guild_id), []
    for number in range(count):
        names = rng.sample(list(USERS), rng.randint(1, 4))
        places = {(USERS[name], name): rng.randint(1, 3) for name in names}
        details = {"game": rng.choice(list(GAMES)), "ranked": rng.random() < 0.9}
        played.append(await store_game(db, Place(guild_id, 5), start + number * 3 * 3600, places, **details))
    return played


async def scores(db, game, week=None, guild_id=HERE, counts_as=CountsAs.RANKED):
    rows = (await leaderboards.ranking(db, guild_id, week, game, counts_as, [], limit=100)).rows
    by_rating = week is None and counts_as is CountsAs.RANKED
    merits = [(by_rating and row.games > 5, row.score) for row in rows]
    assert merits == sorted(merits, reverse=True)
    assert [row.place for row in rows] == [1 + sum(other > own for other in merits) for own in merits]
    return {row.name: row.score for row in rows}


async def void(db, game):
    return await league.void(db, HERE, game.table_id, [{}] * 4)


async def rebuild(db):
    while piece := await ratings.next_piece(db):
        await ratings.save_piece(db, piece.rebuild, rate(piece.before, piece.finishes))


async def assert_all_time_is_right(db, played, guild_id=HERE):
    for game in GAMES:
        games = [one for one in played if one.game == game]
        assert await scores(db, game, guild_id=guild_id) == ratings_of(games)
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
            found = [one for one in await careers.careers(db, guild_id, user_id, 6) if one.game.name == game]
            assert [
                (one.games, one.wins, one.streak, one.best_streak, one.rivalry) for one in found
            ] == expected


@pytest.mark.parametrize(
    "zone", ["UTC", "Europe/Sarajevo", "Asia/Kathmandu", "Pacific/Kiritimati", "America/Adak"]
)
async def test_a_weeks_board_holds_just_the_games_that_ended_in_that_week_of_that_zone(db, zone):
    played, _ = await random_games(db, 170), await random_games(db, 20, ELSEWHERE)
    for game in played[::7]:
        assert await void(db, game)
        played.remove(game)
    for week in (Week.at(START, ZoneInfo(zone)).plus(weeks) for weeks in range(-1, 4)):
        for game in GAMES:
            games = [one for one in in_week(played, week.monday, week.zone) if one.game == game]
            assert await scores(db, game, week) == points_of(games)
            solo = [seat for one in games if len(one.places) == 1 for seat in one.places.items()]
            wins = {name: solo.count((name, 1)) for name, _ in solo}
            assert await scores(db, game, week, counts_as=CountsAs.SOLO) == wins


@pytest.mark.parametrize("zone", ["UTC", "Asia/Kathmandu", "Pacific/Kiritimati", "America/Adak"])
async def test_a_months_board_and_titles_go_by_the_games_that_ended_in_that_month_of_that_zone(db, zone):
    played, zone = await random_games(db, 70, start=moment("2026-03-27")), ZoneInfo(zone)
    may = Month.at(moment("2026-05-15"), zone)
    for _ in range(2):
        for month in await titles.unjudged(db, HERE, may):
            await titles.judge(db, HERE, month)
        crowns = {(one.month.number, one.game.name): one for one in await titles.crowns_after(db, HERE, 0)}
        for (name, month), game in product({"2026-03": may.plus(-2), "2026-04": may.plus(-1)}.items(), GAMES):
            points = points_of([one for one in in_month(played, name, zone) if one.game == game])
            assert await scores(db, game, month) == points
            crown, best = crowns[month.number, game], max(points.values())
            assert (crown.points, set(crown.names)) == (best, {one for one in points if points[one] == best})
        for game in played[::3]:
            assert await void(db, game)
            played.remove(game)


async def test_ratings_streaks_and_rivalries_follow_the_games_of_their_own_server(db):
    played, others = await random_games(db, 80), await random_games(db, 30, ELSEWHERE)
    await assert_all_time_is_right(db, played)
    await assert_all_time_is_right(db, others, ELSEWHERE)


async def test_a_rebuild_ends_right_though_games_finish_and_are_voided_while_a_piece_is_worked_out(
    db, monkeypatch
):
    monkeypatch.setattr(ratings, "GAMES_A_PIECE", 5)
    rng, played = random.Random(3), await random_games(db, 80)
    assert await void(db, played.pop(0))
    for step in range(30):
        if piece := await ratings.next_piece(db):
            played += await random_games(db, 1, start=played[-1].ended_at + 1)
            inside = [game for game in played if game.game == piece.rebuild.game]
            if step % 3 == 0:
                played.remove(struck := rng.choice(inside))
                assert await void(db, struck)
            await ratings.save_piece(db, piece.rebuild, rate(piece.before, piece.finishes))
    await rebuild(db)
    await assert_all_time_is_right(db, played)


async def test_a_piece_is_dropped_if_one_of_its_own_games_is_voided_meanwhile(db):
    played = [
        await store_game(db, Place(HERE, 5), START + at, {(1, "Sample 1"): 1, (2, "Sample 2"): 2})
        for at in range(4)
    ]
    await void(db, played.pop(0))
    piece = await ratings.next_piece(db)
    await void(db, played.pop(1))
    await ratings.save_piece(db, piece.rebuild, rate(piece.before, piece.finishes))
    await rebuild(db)
    await assert_all_time_is_right(db, played)


async def test_a_game_is_voided_once_and_only_by_its_own_server(db):
    game = await store_game(db, Place(HERE, 5), START, {(1, "Sample 1"): 1, (2, "Sample 2"): 2})
    assert not await league.void(db, ELSEWHERE, game.table_id, [{}] * 2)
    assert [await void(db, game), await void(db, game)] == [True, False]
    await assert_all_time_is_right(db, [])
    assert await week_report(db, HERE, Week.at(START)) is None


async def test_a_deleted_person_keeps_their_part_in_others_ratings_even_through_a_rebuild(db):
    played = await random_games(db, 60)
    await people.erase(db, 1, now=0)
    await void(db, played.pop(0))
    await rebuild(db)
    for game in GAMES:
        expected = ratings_of([one for one in played if one.game == game])
        expected[None] = expected.pop("Sample 1")
        assert await scores(db, game) == expected


async def test_a_page_past_the_end_gives_the_last_one(db):
    await random_games(db, 60)
    board = await leaderboards.leaderboard(db, HERE, 1, None, "raub", page=999)
    assert (board.page, len(board.ranked.rows), board.ranked.size) == (1, 12 - ROWS_A_PAGE, 12)


async def test_a_server_that_comes_back_during_its_purge_starts_afresh_and_others_lose_nothing(db, tmp_path):
    others = await random_games(db, 20, ELSEWHERE)
    await random_games(db, 120)
    await titles.judge(db, HERE, Month.at(START))
    await servers.leave(db, [HERE], START)
    assert await servers.begin_purge(db, HERE, START)
    await servers.join(db, HERE)
    fresh = []
    while await servers.is_purging(db):
        await servers.purge_piece(db, now=0)
        fresh += await random_games(db, 1, start=START + len(fresh))
    assert len(fresh) > 3
    await assert_all_time_is_right(db, fresh)
    await assert_all_time_is_right(db, others, ELSEWHERE)

    await servers.leave(db, [HERE, ELSEWHERE], START)
    for guild_id in (HERE, ELSEWHERE):
        await servers.begin_purge(db, guild_id, START)
    while await servers.is_purging(db):
        await servers.purge_piece(db, now=0)
    assert rows_in(tmp_path / "adut.db") == {}


async def test_the_work_of_finishing_a_game_does_not_grow_with_the_servers_history(db):
    async def steps_to_finish():
        steps = []
        await db.raw.set_progress_handler(lambda: steps.append(1), 1)
        await store_game(db, Place(HERE, 5), START, {(1, "Sample 1"): 1, (2, "Sample 2"): 2})
        await db.raw.set_progress_handler(None, 1)
        return len(steps)

    await steps_to_finish()
    early = await steps_to_finish()
    for _ in range(100):
        await steps_to_finish()
    assert await steps_to_finish() <= early
