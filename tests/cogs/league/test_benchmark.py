"""The benchmark writes rows by its own SQL, so a new column or a new game would break it unseen."""

from benchmarks import league


async def test_the_benchmark_fits_todays_schema_and_games(tmp_path, monkeypatch):
    monkeypatch.setattr(league, "_SMALL_GAMES", 20)
    monkeypatch.setattr(league, "_RUNS", 1)
    await league.build(tmp_path / "league.db", 200)
    figures = await league.measure(tmp_path / "league.db")
    assert len(figures["/leaderboard"]) == len(figures["Write: a piece of the purge"]) == 2
