"""Looks into the database at the moment when the bot says that a tap has counted."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.screens.taps import Tap
from cogs.daily.screens.taps import game_and_choice

_SEAT = """(SELECT seat FROM seats JOIN players ON players.id = player_id
            WHERE table_id = :table AND user_id = :user)"""
# A decision's number is its deal's in hundreds, and then how many moves the seat has made in that deal.
_DECIDED = f"""SELECT EXISTS (SELECT 1 FROM games WHERE table_id = :table)
    OR EXISTS (SELECT 1 FROM deals WHERE table_id = :table AND deal > :number / 100)
    OR :number % 100 < (SELECT count(*) FROM moves
                        WHERE table_id = :table AND deal = :number / 100 AND move LIKE {_SEAT} || ' %')"""
_QUERIES = {
    "move": _DECIDED,
    "ahead": f"""{_DECIDED}
        OR EXISTS (SELECT 1 FROM picks WHERE table_id = :table AND seat = {_SEAT} AND decision = :number)""",
    "daily_move": """SELECT count(*) FROM daily_attempts
        WHERE user_id = :user AND day = :table AND game = :game AND decision > :number""",
    # An Undo that comes after the last confirmation is refused, and shown the pad as it counts.
    "pad_enter": """SELECT count(*) FROM pads
        WHERE id = :table AND (json_array_length(log) > :number OR expires_at IS NULL)""",
}


def is_committed(database: Path, user_id: int, tap: Tap) -> bool | None:
    """None if there is no telling.

    It blocks, so that no reply leaves meanwhile. A connection that stayed open would spare the next process
    its recovery of the write-ahead log.
    """
    if tap.action not in _QUERIES:
        return None
    values = {"table": tap.target, "user": user_id, "number": tap.number, "game": game_and_choice(tap)[0]}
    try:
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=0.05)) as db:
            return bool(db.execute(_QUERIES[tap.action], values).fetchone()[0])
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_ERROR:
            raise
        return None  # A new process is recovering it.
