"""Ending a table, and what its game then counts for."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from bot.games.match import Match
from bot.games.records import write_record
from bot.standings.results import Placing, Result
from bot.tables.table import Author, Ending, Presence, Table

WIN_TAKEN_COUNTS_FROM_DEAL = 3


def end(table: Table, now: float, ending: Ending) -> Table:
    result = _result(table, table.match, ending) if table.match else None
    return replace(table, since=now, pause=None, ending=ending, result=result)


def record_of(table: Table, names: list[str]) -> dict[str, Any]:
    """It holds the secret and every hand, so there is none while the game runs."""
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
    quit_ = [_has_quit(table, match, seat) for seat in range(match.players)]
    sign = 1 if match.game.lowest_wins else -1

    def standing(seat: int) -> tuple[int, int]:
        if quit_[seat]:
            return (2, 0)
        took_the_win = ending is Ending.WIN_TAKEN and table.seats[seat].is_seated
        return (0 if took_the_win else 1, sign * match.totals[seat])

    standings = [standing(seat) for seat in range(match.players)]
    placings = tuple(
        Placing(seat.is_person, total, 1 + sum(other < own for other in standings), has_quit)
        for seat, total, own, has_quit in zip(table.seats, match.totals, standings, quit_, strict=True)
    )
    counted = _counts(match, ending)
    return Result(placings, counted, ranked=counted and table.would_be_ranked)


def _counts(match: Match, ending: Ending) -> bool:
    if ending is Ending.WIN_TAKEN:
        return match.deal_number >= WIN_TAKEN_COUNTS_FROM_DEAL
    return ending is Ending.PLAYED_OUT or match.game.is_half_played(match.rules, match.players, match.results)


def _has_quit(table: Table, match: Match, seat: int) -> bool:
    if not table.seats[seat].is_person:
        return False
    made = Counter(
        author
        for deal, authors in zip(match.log, table.authors, strict=True)
        for (mover, _), author in zip(deal.moves, authors, strict=True)
        if mover == seat
    )
    stood_in = made[Author.CLOCK] + made[Author.COMPUTER]
    return table.seats[seat].presence is Presence.LEFT or stood_in > made[Author.PERSON]
