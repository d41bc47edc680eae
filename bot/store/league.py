"""Counting a game in the league, and taking it out again. Neither reads more than that game's own rows."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from sqlite3 import Connection
from typing import NamedTuple

from bot.games.game import Tally
from bot.standings.form import Finish, Finisher, replay
from bot.standings.results import CountsAs
from bot.standings.weeks import Week
from bot.store import forms
from bot.store.forms import ALL_TIME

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


def count(db: Connection, game_id: int, tallies: SeatTallies) -> None:
    game = _game(db, game_id)
    _add(db, game, tallies, 1)
    people = tuple(Finisher(*person[:3]) for person in game.people)
    before = forms.before(db, game.name, [person.player_id for person in people], game_id)
    finish = Finish(game_id, game.counts_as == CountsAs.RANKED, people)
    forms.save(db, game.guild_id, game.name, replay(before, [finish]))


def void(db: Connection, guild_id: int, table_id: int, tallies: SeatTallies) -> bool:
    """False if the game did not count anyway. Ratings and streaks are left to a rebuild."""
    row = db.execute(
        "SELECT id FROM games WHERE table_id = ? AND guild_id = ? AND counts_as IS NOT NULL",
        (table_id, guild_id),
    ).fetchone()
    if row is None:
        return False
    game = _game(db, row[0])
    _add(db, game, tallies, -1)
    db.execute("UPDATE games SET counts_as = NULL WHERE id = ?", row)
    forms.strike(db, guild_id, game.name, row[0], [person.player_id for person in game.people])
    return True


def _game(db: Connection, game_id: int) -> _Game:
    guild_id, name, ended_at, counts_as = db.execute(
        "SELECT guild_id, game, ended_at, counts_as FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    people = db.execute(
        """SELECT player_id, place, place = 1 AND NOT quit, points, seat FROM placings
           WHERE game_id = ? AND player_id IS NOT NULL ORDER BY seat""",
        (game_id,),
    )
    return _Game(guild_id, name, ended_at, counts_as, [_Person(*person) for person in people])


def _add(db: Connection, game: _Game, tallies: SeatTallies, sign: int) -> None:
    db.executemany(
        """INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET
               games = games + excluded.games, wins = wins + excluded.wins,
               points = points + excluded.points""",
        [
            (game.guild_id, week, game.name, game.counts_as, player_id, sign, sign * won, sign * points)
            for week in (ALL_TIME, Week.at(game.ended_at).number)
            for player_id, _, won, points, _ in game.people
        ],
    )
    db.executemany(
        """INSERT INTO tallies VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
               successes = successes + excluded.successes, attempts = attempts + excluded.attempts""",
        [
            (person.player_id, game.name, key, sign * tally.successes, sign * tally.attempts)
            for person in game.people
            for key, tally in tallies[person.seat].items()
        ],
    )
    db.executemany(
        """INSERT INTO rivalries VALUES (?1, ?2, ?3, ?4 * (?5 < ?6), ?4 * (?5 = ?6), ?4 * (?5 > ?6))
           ON CONFLICT DO UPDATE SET
               ahead = ahead + excluded.ahead, level = level + excluded.level,
               behind = behind + excluded.behind""",
        [
            (one.player_id, game.name, other.player_id, sign, one.place, other.place)
            for one, other in combinations(sorted(game.people), 2)
        ],
    )
