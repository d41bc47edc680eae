"""Counting a game in the league, and taking it out again. Neither reads more than that game's own rows."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from bot.engine.game import Tally
from bot.store.connection import Connection
from bot.tables.results import CountsAs
from cogs.league.model.ratings import Finish, Finisher, rate
from cogs.league.store import ratings, titles, totals

SeatTallies = Sequence[Mapping[str, Tally]]


class _Person(NamedTuple):
    player_id: int
    place: int
    won: bool
    points: float
    seat: int


class _Game(NamedTuple):
    guild_id: int
    name: str
    ended_at: float
    counts_as: str
    people: list[_Person]


async def count(db: Connection, game_id: int, tallies: SeatTallies) -> None:
    game = await _game(db, game_id)
    await _add(db, game, tallies, 1)
    people = tuple(Finisher(*person[:3]) for person in game.people)
    before = await ratings.before(db, game.name, [person.player_id for person in people], game_id)
    finish = Finish(game_id, game.counts_as == CountsAs.RANKED, people)
    await ratings.save(db, game.guild_id, game.name, rate(before, [finish]))


async def void(db: Connection, guild_id: int, table_id: int, tallies: SeatTallies) -> bool:
    """Returns False if the game did not count anyway. Ratings and streaks are left to a rebuild."""
    row = await db.row(
        "SELECT id FROM games WHERE table_id = ? AND guild_id = ? AND counts_as IS NOT NULL",
        (table_id, guild_id),
    )
    if row is None:
        return False
    game = await _game(db, row[0])
    await _add(db, game, tallies, -1)
    await db.run("UPDATE games SET counts_as = NULL WHERE id = ?", row)
    await db.run("INSERT INTO void_notices (game_id) VALUES (?)", row)
    await ratings.strike(db, guild_id, game.name, row[0], [person.player_id for person in game.people])
    await titles.reopen(db, guild_id, game.ended_at)
    return True


async def _game(db: Connection, game_id: int) -> _Game:
    guild_id, name, ended_at, counts_as = await db.row(
        "SELECT guild_id, game, ended_at, counts_as FROM games WHERE id = ?", (game_id,)
    )
    people = await db.rows(
        """SELECT player_id, place, place = 1 AND NOT quit, points, seat FROM placings
           WHERE game_id = ? AND player_id IS NOT NULL ORDER BY seat""",
        (game_id,),
    )
    return _Game(guild_id, name, ended_at, counts_as, [_Person(*person) for person in people])


async def _add(db: Connection, game: _Game, tallies: SeatTallies, sign: int) -> None:
    await db.run_many(
        """INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET
               games = games + excluded.games, wins = wins + excluded.wins,
               points = points + excluded.points""",
        [
            (game.guild_id, span, game.name, game.counts_as, player_id, sign, sign * won, sign * points)
            for span in totals.keys_at(game.ended_at)
            for player_id, _, won, points, _ in game.people
        ],
    )
    await db.run_many(
        """INSERT INTO tallies VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
               successes = successes + excluded.successes, attempts = attempts + excluded.attempts""",
        [
            (person.player_id, game.name, key, sign * tally.successes, sign * tally.attempts)
            for person in game.people
            for key, tally in tallies[person.seat].items()
        ],
    )
    await db.run_many(
        """INSERT INTO rivalries VALUES (?1, ?2, ?3, ?4 * (?5 < ?6), ?4 * (?5 = ?6), ?4 * (?5 > ?6))
           ON CONFLICT DO UPDATE SET
               ahead = ahead + excluded.ahead, level = level + excluded.level,
               behind = behind + excluded.behind""",
        [
            (one.player_id, game.name, other.player_id, sign, one.place, other.place)
            for one, other in combinations(sorted(game.people), 2)
        ],
    )
