"""When whoever the game is waiting for is reminded of it."""

from bot.clock import HOUR
from bot.tables.table import Table, TurnClock

_PATIENCE_SECONDS = 20
_LAST_CALL_SECONDS = 2 * HOUR
REMINDERS_A_TURN = 4


def reminders(table: Table) -> list[tuple[int, float]]:
    """Returns the number and the time of each reminder of the present turn."""
    if is_ready_for_host(table):
        return [(1, table.since)]
    if not table.awaited or not (table.has_turn_clock or table.pause):
        return []
    if table.pause:
        times = [table.since]
    elif table.setup.clock is TurnClock.SLOW:
        times = [
            table.since + _PATIENCE_SECONDS * _has_just_tapped(table),
            table.deadline - _LAST_CALL_SECONDS,
        ]
    else:
        times = [table.since + _PATIENCE_SECONDS]
    return list(enumerate(times, table.turn * REMINDERS_A_TURN + 1))


def is_ready_for_host(table: Table) -> bool:
    """Tells a slow lobby has filled while its host was elsewhere."""
    is_slow_lobby = table.match is None and not table.ending and table.setup.clock is TurnClock.SLOW
    has_players = not table.is_solo and len(table.seats) in table.setup.game.players
    return is_slow_lobby and has_players and table.since > table.host_seen_at


def _has_just_tapped(table: Table) -> bool:
    """Tells whether the awaited person made the last move too, and so is looking at their hand already."""
    moves = table.running_match().log[-1].moves
    return (
        bool(moves)
        and table.awaited == [moves[-1][0]]
        and table.authors[-1][-1] is table.seats[moves[-1][0]].author
    )
