"""What a table does by itself: moves without a tap, missed turns, a vote's lapse, and closing when idle."""

import hashlib
from dataclasses import replace
from typing import NamedTuple

from bot.engine.computer import Level, choose
from bot.engine.moves import Move
from bot.tables import play, presence
from bot.tables.endings import end, stop
from bot.tables.table import Author, Ending, Pause, Table

# An untapped move waits up to this many paces, on top of the one that every move waits.
_SLOWEST_UNTAPPED = 1.5


class Due(NamedTuple):
    """Describes the next thing to happen if nobody taps.

    Without an author it is no move, but the end of a wait.
    """

    at: float
    turn: int
    author: Author | None = None
    seat: int = 0
    lapses_vote: bool = False


def next_due(table: Table, pace: float) -> Due:
    due = _next_in_the_game(table, pace)
    if table.vote_lapses_at is not None and table.vote_lapses_at < due.at:
        return Due(table.vote_lapses_at, table.turn, lapses_vote=True)
    return due


def _next_in_the_game(table: Table, pace: float) -> Due:
    if table.match and not table.pause:
        soon = table.since + (pace if not table.is_solo or _is_worth_a_look(table) else 0)
        if forced := table.match.forced():
            return Due(soon, table.turn, Author.FORCED, forced[0])
        if table.untapped:
            # Among people, a steady delay would prove that there was no choice.
            delay = 0 if table.is_solo else pace * _SLOWEST_UNTAPPED * _chance(table, "delay") / 2**32
            return Due(soon + delay, table.turn, table.seats[table.untapped[0]].author, table.untapped[0])
        to_move = table.match.to_move()
        for seat in to_move:
            if not table.seats[seat].is_playing:
                return Due(soon, table.turn, Author.COMPUTER, seat)
        if table.has_turn_clock:
            return Due(table.deadline, table.turn, Author.CLOCK, to_move[0])
    return Due(table.deadline, table.turn)


def _is_worth_a_look(table: Table) -> bool:
    """A lone player waits once in a run of moves: at a finished trick, or after a call of their own."""
    match, (own,) = table.running_match(), table.seated
    if match.deal is None or match.game.sits_out(match.deal, own) or not match.log[-1].moves:
        return False
    if match.deal.play and (match.deal.play.current or match.deal.play.tricks):
        return not match.deal.play.current
    return match.log[-1].moves[-1][0] == own


def act(table: Table, now: float, due: Due, searched: Move | None, refused_at: float) -> Table:
    """`searched` is a strong computer's move, and `refused_at` when a change last could not be stored."""
    if due.lapses_vote:
        return presence.drop_votes(table)
    if due.author in (None, Author.CLOCK) and table.since < refused_at <= now:
        # For part of this wait nobody could move, so it begins again.
        return replace(table, since=now)
    if due.author is None:
        if table.pause is Pause.HOST:
            return presence.lift_pause(table, now, Pause.HOST)
        # A card night gives the last person only minutes to answer, so silence does not cost them the win.
        return (stop if table.setup.is_round else end)(table, now, Ending.IDLE)
    match = table.running_match()
    if forced := match.forced():
        return play.apply(table, now, *forced, Author.FORCED)
    if table.untapped:
        return play.apply(table, now, *table.untapped, due.author)
    level = Level.EASY if level_of(table, due.seat) is Level.EASY else Level.NORMAL
    move = searched or choose(match.view(due.seat), level, seed_of(table))
    return play.apply(table, now, due.seat, move, due.author)


def level_of(table: Table, seat: int) -> Level:
    """A stand-in is always `normal`, so that staying away is no way to have `strong` play for you."""
    return Level.NORMAL if table.seats[seat].is_person else table.setup.level


def seed_of(table: Table) -> int:
    return _chance(table, "computer")


def _chance(table: Table, purpose: str) -> int:
    """Returns 32 bits that nobody can foresee, and that stay the same until the next move."""
    moves = sum(map(len, table.authors))
    return int.from_bytes(hashlib.sha256(table.secret + f"{purpose}/{moves}".encode()).digest()[:4])
