"""People come and go: stand-ins, leaving, pauses and votes."""

from dataclasses import replace

from bot.tables import lobby
from bot.tables.endings import end
from bot.tables.table import Ending, Pause, Presence, Table, TurnClock
from bot.text.language import N_
from bot.text.refusals import Refusal

_MISSES_BEFORE_STAND_IN = 2
# Resuming starts the turn again, so with no limit a losing host could stall for good.
_PAUSES_A_MOVE = 3


def miss_turn(table: Table, now: float, number: int) -> Table:
    missed = table.seats[number].missed + 1
    presence = Presence.AWAY if missed >= _MISSES_BEFORE_STAND_IN else Presence.HERE
    return _reconsider(
        table.with_seat(number, table.seats[number]._replace(missed=missed, presence=presence)), now
    )


def come_back(table: Table, now: float, user_id: int) -> Table:
    number = table.own_seat(user_id)
    if table.seats[number].presence is not Presence.AWAY:
        return table
    return _reconsider(
        table.with_seat(number, table.seats[number]._replace(missed=0, presence=Presence.HERE)), now
    )


def leave(table: Table, now: float, user_id: int) -> Table:
    number = table.own_seat(user_id)
    if table.match is None:
        return lobby.stand_up(table, now, number)
    if table.pause is Pause.LAST_PERSON:
        # Otherwise they would tie with those who left first, whose quitting would then have paid.
        return end(table, now, Ending.WIN_TAKEN)
    table = table.with_seat(number, table.seats[number]._replace(presence=Presence.LEFT, votes_to_end=False))
    if table.is_solo:
        # An earlier vote of theirs must not end the game before they can take the win.
        (last,) = table.seated
        table = table.with_seat(last, table.seats[last]._replace(votes_to_end=False))
        return table.waiting_from(now, Pause.LAST_PERSON)
    return _reconsider(table, now)


def forget(table: Table, now: float, user_id: int) -> Table:
    """For a person who deletes their data: they leave, and their seat loses its name."""
    if table.seat_of(user_id) is not None:
        table = leave(table, now, user_id)
    seats = (
        seat._replace(user_id=None, name="") if seat.user_id == user_id else seat for seat in table.seats
    )
    return replace(table, seats=tuple(seats))


def take_win(table: Table, now: float, user_id: int) -> Table:
    _require_last_person(table, user_id)
    return end(table, now, Ending.WIN_TAKEN)


def play_on(table: Table, now: float, user_id: int) -> Table:
    _require_last_person(table, user_id)
    return table.waiting_from(now)


def pause(table: Table, now: float, user_id: int) -> Table:
    table.require_host(user_id)
    table.running_match()
    if table.pause:
        raise Refusal(N_("The game is paused."))
    if table.pauses >= _PAUSES_A_MOVE:
        raise Refusal(N_("The game cannot be paused again until somebody has moved."))
    return replace(table, pauses=table.pauses + 1).waiting_from(now, Pause.HOST)


def resume(table: Table, now: float, user_id: int) -> Table:
    table.own_seat(user_id)
    return lift_pause(table, now, Pause.HOST)


def lift_pause(table: Table, now: float, reason: Pause) -> Table:
    return _reconsider(table.waiting_from(now), now) if table.pause is reason else table


def lose_permission(table: Table, now: float) -> Table:
    # Another pause must outlast this one, and has stopped the clock anyway.
    if table.match is None or table.pause:
        return table
    return table.waiting_from(now, Pause.PERMISSION)


def vote(table: Table, now: float, user_id: int, to_end: bool) -> Table:
    number = table.own_seat(user_id)
    return _reconsider(table.with_seat(number, table.seats[number]._replace(votes_to_end=to_end)), now)


def excuse(table: Table, now: float, down_since: float) -> Table:
    """Charges nobody for time in which they could not have moved."""
    since = table.since + max(0.0, now - max(down_since, table.since))
    if table.match and not table.pause:
        # Their panels are out of date, so even a turn that had nearly run out gets time to be noticed.
        used_at_most = max(0, table.deadline - table.since - TurnClock.NORMAL.turn_seconds)
        since = max(since, now - used_at_most)
    return replace(table, since=since)


def _require_last_person(table: Table, user_id: int) -> None:
    table.own_seat(user_id)
    if table.pause is not Pause.LAST_PERSON:
        raise Refusal(N_("That choice has already been made, so nothing changed."))


def _reconsider(table: Table, now: float) -> Table:
    people = [table.seats[number] for number in table.seated]
    if not people:
        return end(table, now, Ending.ALL_LEFT)
    if 2 * sum(seat.votes_to_end for seat in people) > len(people):
        return end(table, now, Ending.VOTE)
    anyone_here = any(seat.is_playing for seat in people)
    if table.match and not anyone_here and table.pause is None:
        return table.waiting_from(now, Pause.ALL_AWAY)
    if anyone_here and table.pause is Pause.ALL_AWAY:
        return table.waiting_from(now)
    return table
