"""Ending a table, and what its game then counts for."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from bot.engine.match import Match
from bot.engine.records import write_record
from bot.tables.results import Placing, Result
from bot.tables.table import Ending, Pause, Table

WIN_TAKEN_COUNTS_FROM_DEAL = 3


def end(table: Table, now: float, ending: Ending) -> Table:
    result = _result(table, table.match, ending) if table.match else None
    return replace(table, since=now, pause=None, ending=ending, result=result)


def stop(table: Table, now: float, why: Ending) -> Table:
    """Ends the game early. A win that is on offer is kept, so that leaving does not pay for the others."""
    return end(table, now, Ending.WIN_TAKEN if table.pause is Pause.LAST_PERSON else why)


def call_last_deal(table: Table, now: float) -> Table:
    """The game ends with the deal in hand, and counts on the totals."""
    return table if table.is_last_deal else replace(table, is_last_deal=True)


def record_of(table: Table, names: list[str]) -> dict[str, Any]:
    """A record holds the secret and every hand, so there is none while the game runs."""
    if table.match is None or table.started_at is None or table.ending is None:
        raise ValueError("only a game that has ended has a record")
    return {
        **write_record(table.match, names, table.secret),
        "authors": [[author.value for author in deal] for deal in table.authors],
        "started": _iso(table.started_at),
        "ended": _iso(table.since),
    }


def _iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")


def _result(table: Table, match: Match, ending: Ending) -> Result:
    takers = table.rivals if ending is Ending.WIN_TAKEN else []
    quit_ = [seat not in takers and _has_quit(table, seat) for seat in range(match.players)]
    sign = 1 if match.game.lowest_wins else -1

    def standing(seat: int) -> tuple[int, int]:
        return (2, 0) if quit_[seat] else (0 if seat in takers else 1, sign * match.totals[seat])

    standings = [standing(seat) for seat in range(match.players)]
    placings = tuple(
        Placing(seat.starter.is_person, total, 1 + sum(other < own for other in standings), has_quit)
        for seat, total, own, has_quit in zip(table.seats, match.totals, standings, quit_, strict=True)
    )
    counted = _counts(match, ending)
    return Result(placings, counted, ranked=counted and table.would_be_ranked)


def _counts(match: Match, ending: Ending) -> bool:
    if ending is Ending.WIN_TAKEN:
        return match.deal_number >= WIN_TAKEN_COUNTS_FROM_DEAL
    if ending is Ending.TIME_UP:
        return bool(match.results)
    return ending is Ending.PLAYED_OUT or match.game.is_half_played(match.rules, match.players, match.results)


def _has_quit(table: Table, seat: int) -> bool:
    return table.seats[seat].starter.is_person and (
        seat not in table.rivals or table.was_mostly_stood_in_for(seat)
    )
