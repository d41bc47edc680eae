"""What the upgrade from 1.0.0 does to a league."""

from datetime import date

import pytest

from bot.calendar import Month, Week
from bot.features import keepers
from bot.games.registry import GAMES
from bot.store import schema
from bot.tables.results import CountsAs
from cogs.league.model.ratings import rate
from cogs.league.store import leaderboards, ratings
from cogs.weekly import store as weekly
from tests.support.league import moment
from tests.support.store import another_program, start_on

HERE = 1
# As Plackett–Luce rated five newcomers, of whom two shared the first place.
PLACES, OLD_RATINGS = (1, 1, 3, 4, 5), (1520, 1520, 1531, 1498, 1431)
POINTS = (3.5, 3.5, 2, 1, 0)
ENDED = moment("2026-01-31 23:59:59.9999")


@pytest.fixture
def old(tmp_path, monkeypatch):
    path, first_two = tmp_path / "old.db", schema.migrations()[:2]
    with monkeypatch.context() as patch:
        patch.setattr(schema, "migrations", lambda: first_two)
        start_on(path)
    with another_program(path) as db:
        for game_id, counts_as in [(1, "ranked"), (2, None)]:
            db.execute(
                """INSERT INTO games VALUES (?1, ?1, ?2, 5, NULL, 'rikiki',
                   'normal', 'normal', 'en', ?3, ?3, 'played_out', 1, 1, ?4)""",
                (game_id, HERE, ENDED, counts_as),
            )
        for player, (place, rating, points) in enumerate(zip(PLACES, OLD_RATINGS, POINTS, strict=True), 1):
            db.execute("INSERT INTO players VALUES (?1, ?2, ?1, 'Sample')", (player, HERE))
            db.execute("INSERT INTO forms VALUES (?, 'rikiki', 1, 26, 8, 0, 0, ?)", (player, rating))
            db.execute(
                "INSERT INTO totals VALUES (?, 0, 'rikiki', 'ranked', ?, 1, 0, ?, ?)",
                (HERE, player, points, rating),
            )
            for game_id in (1, 2):
                db.execute(
                    "INSERT INTO placings VALUES (?1, ?2, ?2, 0, ?3, 0, ?4)", (game_id, player, place, points)
                )
    return path


async def scores(db, span):
    ranking = await leaderboards.ranking(db, HERE, span, "rikiki", CountsAs.RANKED, [], 10)
    return tuple(row.score for row in sorted(ranking.rows, key=lambda row: row.player_id))


async def test_stored_ratings_are_rebuilt_and_past_months_get_their_boards(old):
    async with schema.writing(old, GAMES, keepers()) as db:
        while piece := await ratings.next_piece(db):
            await ratings.save_piece(db, piece.rebuild, rate(piece.before, piece.finishes))
        assert await scores(db, None) == (1540, 1540, 1500, 1474, 1447)
        assert await scores(db, Month.at(ENDED)) == POINTS


@pytest.mark.parametrize(
    ("posted", "crowned"),
    [("2026-01-25", date(2025, 12, 1)), ("2026-02-01", date(2026, 1, 1)), ("2026-05-31", date(2026, 5, 1))],
)
async def test_no_crown_is_owed_for_a_month_that_ended_before_the_last_post(old, posted, crowned):
    with another_program(old) as db:
        db.execute(
            "INSERT INTO weekly_posts VALUES (?, ?, NULL, NULL, 0)", (HERE, Week.at(moment(posted)).number)
        )
    async with schema.writing(old, GAMES, keepers()) as db:
        assert Month((await weekly.progress(db, HERE)).crowned_month).first_day == crowned
