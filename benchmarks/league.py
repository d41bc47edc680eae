"""How long the league's queries take on a large database, and how that grows from a tenth of its size.

    python -m benchmarks.league [--keep DIRECTORY]

A tenth of all games are in a server of 8 people, a tenth in one of 5,000, and the rest in small servers.
Results are made up, and counted by the bot's own code. They have no records, which no query here reads.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

import click

from bot.calendar import Month, Week
from bot.clock import WEEK, Clock
from bot.engine.game import Tally
from bot.features import keepers
from bot.games.registry import GAMES
from bot.preferences import ServerSettings
from bot.services.alarm import Alarm
from bot.services.settings import SavedSettings
from bot.store import schema, servers
from bot.store.connection import Connection
from bot.store.database import Database
from bot.tables.results import Placing, Result
from bot.workers import Workers
from cogs.league.model.ratings import rate
from cogs.league.service import League
from cogs.league.store import careers, leaderboards, ratings, titles
from cogs.league.store import counting as league
from cogs.weekly import store as weekly

_PEOPLE = {1: 8, 2: 5000}
_SMALL, _SMALL_PEOPLE, _SMALL_GAMES = 3, 20, 1000
_IDS_A_SERVER = 10_000
_WEEKS = 52
# Twelve or thirteen hours from UTC, which leaves the most games outside the stored weeks.
_LAST_WEEK = Week.at(1_790_000_000, ZoneInfo("Pacific/Auckland"))
_LAST_MONTH = Month.at(_LAST_WEEK.start, _LAST_WEEK.zone).plus(-1)
_RUNS = 21
_TALLIES = {
    "raub": {"declarer": Tally(2, 3), "follower": Tally(1, 2)},
    "rikiki": {f"exact/{size}": Tally(size % 2, 1) for size in range(1, 11)},
    "ninety_nine": {"bid": Tally(3, 6), "break": Tally(0, 1)},
}


async def finish_game(
    db: Connection, rng: random.Random, guild_id: int, game_id: int, ended_at: float
) -> None:
    game = rng.choice(list(GAMES))
    seats = rng.randint(3, 5) if game == "rikiki" else rng.randint(3, 4)
    is_solo, people = rng.random() < 0.2, _PEOPLE.get(guild_id, _SMALL_PEOPLE)
    players = [guild_id * _IDS_A_SERVER + one for one in rng.sample(range(people), 1 if is_solo else seats)]
    placings = tuple(
        Placing(seat < len(players), 0, place + 1, False)
        for seat, place in enumerate(rng.sample(range(seats), seats))
    )
    result = Result(placings, counted=True, ranked=not is_solo)
    await db.run(
        """INSERT INTO games (id, table_id, guild_id, channel_id, parent_id, game, clock, level, language,
                              started_at, ended_at, ending, counted, ranked, counts_as)
           VALUES (?1, ?1, ?2, ?3, NULL, ?4, 'normal', 'normal', 'en', ?5, ?5, 'played_out', 1, ?6, ?7)""",
        (game_id, guild_id, rng.randrange(5), game, ended_at, result.ranked, result.counts_as),
    )
    await db.run_many(
        """INSERT INTO placings (game_id, seat, player_id, total, place, quit, points)
           VALUES (?, ?, ?, 0, ?, 0, ?)""",
        [
            (game_id, seat, players[seat] if one.is_person else None, one.place, result.league_points(seat))
            for seat, one in enumerate(placings)
        ],
    )
    await league.count(db, game_id, [_TALLIES[game]] * seats)


async def build(path: Path, games: int) -> None:
    """Game ids end in 1 and 2 for the large servers, so their rows lie scattered among the others'."""
    rng, each = random.Random(1), games // 10
    async with schema.writing(path, GAMES, keepers()) as db:
        await db.raw.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -2000000"
        )
        await db.run("PRAGMA foreign_keys = OFF")
        await db.run("BEGIN")
        await _fill_server(db, rng, _SMALL, _SMALL_PEOPLE, range(_SMALL, 10 * _SMALL_GAMES, 10))
        await _copy_small_server(db, 8 * each // _SMALL_GAMES - 1)
        for guild_id, people in _PEOPLE.items():
            await _fill_server(db, rng, guild_id, people, range(guild_id, games, 10))
        await db.run("COMMIT")


async def _fill_server(
    db: Connection, rng: random.Random, guild_id: int, people: int, game_ids: range
) -> None:
    await db.run_many(
        "INSERT INTO players VALUES (?, ?, ?, ?)",
        [(guild_id * _IDS_A_SERVER + one, guild_id, one + 1, f"Sample {one}") for one in range(people)],
    )
    for number, game_id in enumerate(game_ids):
        ended_at = _LAST_WEEK.end - _WEEKS * WEEK * (1 - number / len(game_ids))
        await finish_game(db, rng, guild_id, game_id, ended_at)


async def _copy_small_server(db: Connection, copies: int) -> None:
    """Counting each of their games would take ten minutes."""
    moved = {"guild_id": "guild_id + :copy", "game_id": "game_id + :games", "table_id": "table_id + :games"}
    moved |= {column: f"{column} + :players" for column in ("player_id", "rival_id")}
    own_ids = {"players": "id + :players", "games": "id + :games"}
    for table in ("players", "games", "placings", "totals", "tallies", "rivalries", "forms"):
        names = [column[1] for column in await db.rows(f"PRAGMA table_info({table})")]
        columns = ", ".join(own_ids[table] if name == "id" else moved.get(name, name) for name in names)
        await db.run(f"CREATE TEMP TABLE original AS SELECT * FROM {table}")
        await db.run_many(
            f"INSERT INTO {table} SELECT {columns} FROM original",
            [
                {
                    "copy": copy,
                    "players": copy * _IDS_A_SERVER,
                    "games": copy // 8 * 10 * _SMALL_GAMES + copy % 8,
                }
                for copy in range(1, copies + 1)
            ],
        )
        await db.run("DROP TABLE original")


async def _work(db: Connection, guild_id: int) -> AsyncIterator[tuple[str, Callable[[], Awaitable[object]]]]:
    """Writes are undone afterwards, and timed without the commit that they would share with moves."""
    board = partial(leaderboards.leaderboard, db, guild_id, 1)
    yield "/leaderboard", partial(board, _LAST_WEEK)
    yield "/leaderboard, a month", partial(board, _LAST_MONTH)
    yield "/leaderboard, all time", partial(board, None, "rikiki")
    yield "/leaderboard, last page", partial(board, None, "rikiki", (_PEOPLE[guild_id] - 1) // 10)
    yield "/stats", partial(careers.careers, db, guild_id, 1, 2)
    yield "The weekly post's report", partial(weekly.week_report, db, guild_id, _LAST_WEEK)
    yield "Write: judge a month", partial(titles.judge, db, guild_id, _LAST_MONTH)
    yield "Write: count a game", partial(finish_game, db, random.Random(2), guild_id, 10**9, _LAST_WEEK.end)

    game = await db.value("SELECT game FROM games WHERE id = ?", (guild_id,))
    void = partial(league.void, db, guild_id, guild_id, [_TALLIES[game]] * 5)
    yield "Write: void the first game", void
    await void()
    piece = await ratings.next_piece(db)
    assert piece
    yield "Write: a piece of its rebuild", partial(ratings.save_piece, db, piece.rebuild, rate(*piece[1:]))
    await servers.leave(db, [guild_id], 0)
    yield "Write: begin a purge", partial(servers.begin_purge, db, guild_id, 0)
    await servers.begin_purge(db, guild_id, 0)
    yield "Write: a piece of the purge", partial(servers.purge_piece, db, 0)


async def measure(path: Path) -> dict[str, list[str]]:
    figures: dict[str, list[str]] = {}
    async with schema.writing(path, GAMES, keepers()) as db:
        for guild_id in _PEOPLE:
            await db.run("BEGIN")
            async for name, work in _work(db, guild_id):
                cpu, wall = zip(*[await _time(db, work) for _ in range(_RUNS)], strict=True)
                figures.setdefault(name, []).append(f"{statistics.median(cpu):.1f} / {max(wall):.1f}")
            await db.rollback()
    return figures


async def _time(db: Connection, work: Callable[[], Awaitable[object]]) -> tuple[float, float]:
    await db.run("SAVEPOINT run")
    cpu, wall = time.process_time(), time.perf_counter()
    await work()
    taken = 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)
    await db.run("ROLLBACK TO run")
    await db.run("RELEASE run")
    return taken


async def measure_moves(path: Path) -> None:
    """How long a small write, such as a move's, takes to commit while the league is busy."""
    database, workers, clock = Database(path, GAMES, keepers()), Workers(), Clock(lambda: datetime.now(UTC))
    settings, large = SavedSettings(database, "server_settings", ServerSettings), max(_PEOPLE)

    async def idle() -> None:
        await asyncio.sleep(5)

    async def query() -> None:
        for _ in range(300):
            await database.read(leaderboards.leaderboard, large, 1, None, "rikiki")

    async def rebuild() -> None:
        await database.write(ratings.strike, large, "rikiki", 0, [])
        League(database, clock, settings, Alarm(clock), workers.background).rebuild_ratings()
        while await database.read(ratings.is_rebuilding, large, "rikiki"):  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    await database.open()
    for name, load in [("Idle", idle), ("Queries", query), ("A whole rebuild", rebuild)]:
        busy, began, waits = asyncio.create_task(load()), time.perf_counter(), []
        while not busy.done():
            asked = time.perf_counter()
            await database.write(Connection.set_meta, "asked", str(asked))
            waits.append(1000 * (time.perf_counter() - asked))
            await asyncio.sleep(0.01)
        busy.result()
        cuts = statistics.quantiles(waits, n=100, method="inclusive")
        click.echo(f"{name:<32}{cuts[49]:.1f} / {cuts[98]:.1f}, over {time.perf_counter() - began:.0f} s")
    await clock.stop(5)
    workers.close()
    await database.close()


@click.command(help=__doc__)
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Reuse the databases here.")
def main(keep: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for games in (100_000, 1_000_000):
            path = (keep or Path(scratch)) / f"league-{games}.db"
            if not path.exists():
                cpu, wall, unfinished = time.process_time(), time.perf_counter(), path.with_suffix(".part")
                unfinished.unlink(missing_ok=True)
                asyncio.run(build(unfinished, games))
                unfinished.rename(path)
                cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
                click.echo(f"Built in {cpu:.0f} s of CPU and {wall:.0f} s of wall time")
            click.echo(f"{games:,} games, {games // 10:,} in the server. Median CPU ms / slowest wall ms:")
            click.echo(" " * 32 + "".join(f"{f'{people:,} people':>16}" for people in _PEOPLE.values()))
            for name, figures in asyncio.run(measure(path)).items():
                click.echo(f"{name:<32}" + "".join(f"{figure:>16}" for figure in figures))
        click.echo("A move's commit meanwhile. Median / 99th percentile wall ms:")
        asyncio.run(measure_moves(path))


if __name__ == "__main__":
    main()
