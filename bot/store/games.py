"""Games that have ended."""

import zlib
from sqlite3 import Connection

import orjson

from bot.computer.advice import Level
from bot.games.game import Tally
from bot.games.records import read_record
from bot.standings.results import Placing, Result
from bot.store import league
from bot.tables.endings import record_of
from bot.tables.table import Author, Ending, Place, Seat, Setup, Table, TurnClock


def save(db: Connection, table: Table) -> None:
    """Runs in the transaction that removes the open table, so a result is stored exactly once."""
    result, setup = table.result, table.setup
    assert result is not None
    chosen = (setup.game.name, setup.clock, setup.level, setup.language)
    outcome = (table.started_at, table.since, table.ending, result.counted, result.ranked, result.counts_as)
    game_id = db.execute(
        """INSERT INTO games (table_id, guild_id, channel_id, parent_id, game, clock, level, language,
                              started_at, ended_at, ending, counted, ranked, counts_as)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (table.id, *table.place, *chosen, *outcome),
    ).lastrowid
    db.executemany(
        """INSERT INTO placings (game_id, seat, player_id, total, place, quit, points)
           SELECT ?, seat, player_id, ?, ?, ?, ? FROM seats WHERE table_id = ? AND seat = ?""",
        [
            (game_id, placing.total, placing.place, placing.quit, result.league_points(seat), table.id, seat)
            for seat, placing in enumerate(result.placings)
        ],
    )
    record = record_of(table, [f"Seat {seat}" for seat in range(len(table.seats))])
    db.execute("INSERT INTO records VALUES (?, ?)", (game_id, zlib.compress(orjson.dumps(record))))
    if result.counted:
        assert game_id is not None
        league.count(db, game_id, tallies_of(table))


def tallies_of(table: Table) -> list[dict[str, Tally]]:
    match = table.running_match()
    return [match.game.tallies(match.results, seat) for seat in range(match.players)]


def load(db: Connection, table_id: int) -> Table | None:
    """The table as it ended. Everyone counts as seated at it again, so that they can look back at it."""
    row = db.execute(
        """SELECT guild_id, channel_id, parent_id, id, clock, level, language, started_at, ended_at, ending,
                  counted, ranked, record
           FROM games JOIN records ON game_id = id WHERE table_id = ?""",
        (table_id,),
    ).fetchone()
    if row is None:
        return None
    *place, game_id, clock, level, language, started_at, ended_at, ending, counted, ranked, packed = row
    data = orjson.loads(zlib.decompress(packed))
    match, _, secret = read_record(data)[:3]
    seats, placings = [], []
    for player_id, user_id, name, total, place_taken, has_quit in db.execute(
        """SELECT player_id, user_id, name, total, place, quit
           FROM placings LEFT JOIN players ON players.id = player_id WHERE game_id = ? ORDER BY seat""",
        (game_id,),
    ):
        seats.append(Seat(player_id is not None, user_id, name or ""))
        placings.append(Placing(player_id is not None, total, place_taken, bool(has_quit)))
    return Table(
        table_id,
        Place(*place),
        Setup(match.game, match.rules, TurnClock(clock), Level(level), language),
        tuple(seats),
        since=ended_at,
        started_at=started_at,
        secret=secret or b"",
        match=match,
        authors=tuple(tuple(map(Author, deal)) for deal in data["authors"]),
        ending=Ending(ending),
        result=Result(tuple(placings), bool(counted), bool(ranked)),
    )
