"""Games that have ended."""

import asyncio
import zlib
from functools import lru_cache
from typing import Any

import orjson

from bot.engine.computer import Level
from bot.engine.game import Game, Tally
from bot.engine.match import Match
from bot.engine.records import read_record
from bot.store import real_games
from bot.store.connection import Connection
from bot.store.seats import player
from bot.tables.endings import record_of
from bot.tables.real_cards import known_by_name
from bot.tables.results import Placing, Result
from bot.tables.table import Author, Ending, Place, Setup, Table, TurnClock

IS_VOID = "(counted AND counts_as IS NULL)"


async def save(db: Connection, table: Table) -> None:
    """Runs in the transaction that removes the open table, so a result is stored exactly once."""
    result, setup = table.result, table.setup
    assert result is not None
    chosen = (setup.game.name, setup.clock, setup.level, setup.language, setup.is_round)
    outcome = (table.started_at, table.since, table.ending, result.counted, result.ranked, result.counts_as)
    game_id = await db.value(
        """INSERT INTO games (table_id, guild_id, channel_id, parent_id, game, clock, level, language,
                              is_round, started_at, ended_at, ending, counted, ranked, counts_as)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (table.id, *table.place, *chosen, *outcome),
    )
    await (real_games.save if result.has_real_cards else _save_seats_and_record)(db, game_id, table)
    if result.counted:
        for keeper in db.keepers:
            await keeper.count_game(db, game_id, tallies_of(table))


async def _save_seats_and_record(db: Connection, game_id: int, table: Table) -> None:
    result = table.result
    assert result is not None
    await db.run_many(
        """INSERT INTO placings (game_id, seat, player_id, guest_id, animal, total, place, quit, points)
           SELECT ?, own.seat, iif(first.seat IS NULL, own.player_id, first.player_id),
                  iif(?, own.player_id, NULL), animal, ?, ?, ?, ?
           FROM seats AS own LEFT JOIN earlier_seats AS first
               ON (first.table_id, first.seat, first.number) = (own.table_id, own.seat, 0)
           WHERE own.table_id = ? AND own.seat = ?""",
        [
            (game_id, table.seats[seat].is_guest, *placing[1:], result.league_points(seat), table.id, seat)
            for seat, placing in enumerate(result.placings)
        ],
    )
    record = record_of(table, [f"Seat {seat}" for seat in range(len(table.seats))])
    await db.run("INSERT INTO records VALUES (?, ?)", (game_id, zlib.compress(orjson.dumps(record))))


def tallies_of(table: Table) -> list[dict[str, Tally]]:
    match = table.running_match()
    return [match.game.tallies(match.results, seat) for seat in range(match.players)]


async def load(db: Connection, table_id: int) -> Table | None:
    """Returns the table as it ended. Everyone counts as seated again, so that they can look back at it."""
    row = await db.row(
        f"""SELECT guild_id, channel_id, parent_id, id, clock, level, language, started_at, ended_at, ending,
                  counted, ranked, {IS_VOID}, record, is_round, game
           FROM games LEFT JOIN records ON game_id = id WHERE table_id = ?""",
        (table_id,),
    )
    if row is None:
        return None
    *place, game_id, clock, level, language, started_at, ended_at, ending = row[:10]
    counted, ranked, void, packed, is_round, game = row[10:]
    match, secret, authors = (
        await asyncio.to_thread(_replayed, packed, tuple(db.games.values()))
        if packed
        else (await real_games.load(db, game_id, db.games[game]), b"", ())
    )
    seats, placings = [], []
    for *who, animal, typed_name, total, place_taken, has_quit in await db.rows(
        """SELECT player_id, own.user_id, own.name, guest_id, guest.user_id, guest.name,
                  animal, typed_name, total, place, quit
           FROM placings LEFT JOIN players AS own ON own.id = player_id
           LEFT JOIN players AS guest ON guest.id = guest_id WHERE game_id = ? ORDER BY seat""",
        (game_id,),
    ):
        starter, guest = player(*who[:3], animal), player(*who[3:], animal)
        holder = guest._replace(before=(starter,)) if guest.is_person else starter
        seats.append(holder if packed or holder.is_person else known_by_name(typed_name))
        placings.append(Placing(starter.is_person, total, place_taken, bool(has_quit)))
    return Table(
        table_id,
        Place(*place),
        Setup(match.game, match.rules, TurnClock(clock), Level(level), language, bool(is_round)),
        tuple(seats),
        since=ended_at,
        started_at=started_at,
        secret=secret,
        match=match,
        authors=authors,
        ending=Ending(ending),
        result=Result(tuple(placings), bool(counted), bool(ranked), bool(void), has_real_cards=not packed),
    )


# Whoever opens a game goes on to tap through it, and a record never changes.
@lru_cache(maxsize=16)
def _replayed(
    packed: bytes, games: tuple[Game[Any, Any], ...]
) -> tuple[Match, bytes, tuple[tuple[Author, ...], ...]]:
    data = orjson.loads(zlib.decompress(packed))
    match, _, secret = read_record(data, {game.name: game for game in games})
    return match, secret or b"", tuple(tuple(map(Author, deal)) for deal in data["authors"])


async def last_in(db: Connection, channel_id: int) -> int | None:
    """Returns the table id of the latest game that was played in the channel, and not with real cards."""
    query = f"""SELECT table_id FROM games WHERE channel_id = ? AND NOT {real_games.HAS_REAL_CARDS}
                ORDER BY id DESC LIMIT 1"""
    table_id: int | None = await db.value(query, (channel_id,))
    return table_id
