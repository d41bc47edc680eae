"""What is kept of a game that was played with real cards, in place of a record."""

from functools import reduce
from typing import Any

import orjson

from bot.engine.game import Game
from bot.engine.match import Match
from bot.store import seats
from bot.store.connection import Connection
from bot.store.logs import reader_of
from bot.tables.table import Table

HAS_REAL_CARDS = "EXISTS (SELECT 1 FROM real_games WHERE real_games.game_id = games.id)"
"""This is a condition on `games`."""


async def save(db: Connection, game_id: int, table: Table) -> None:
    match, result = table.running_match(), table.result
    assert result is not None
    for number, (seat, placing) in enumerate(zip(table.seats, result.placings, strict=True)):
        who = (await seats.saved_player(db, table, seat), None) if seat.user_id else (None, seat.name or None)
        await db.run(
            """INSERT INTO placings (game_id, seat, player_id, typed_name, total, place, quit, points)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            (game_id, number, *who, *placing[1:], result.league_points(number)),
        )
    stored = (match.rules.model_dump_json(), orjson.dumps(match.results).decode())
    await db.run("INSERT INTO real_games VALUES (?, ?, ?)", (game_id, *stored))


async def load(db: Connection, game_id: int, game: Game[Any, Any]) -> Match:
    rules, stored = await db.row("SELECT rules, results FROM real_games WHERE game_id = ?", (game_id,))
    results = list(map(reader_of(game.result_type).validate_python, orjson.loads(stored)))
    first = results[0]
    match = Match.new(game, game.rules_model.model_validate_json(rules), len(first.scores), first.dealer)
    return reduce(Match.with_result, results, match)


async def erase_typed_names(db: Connection, table_id: int) -> None:
    await db.run(
        "UPDATE placings SET typed_name = NULL WHERE game_id = (SELECT id FROM games WHERE table_id = ?)",
        (table_id,),
    )
