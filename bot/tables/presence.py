"""People come and go: stand-ins, leaving, pauses and votes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.tables import lobby
from bot.tables.endings import end, stop
from bot.tables.table import (
    ALREADY_CHOSEN,
    GATHERING_SECONDS,
    Ending,
    Pause,
    Presence,
    Seat,
    Table,
    TurnClock,
)
from bot.text.language import N_
from bot.text.refusals import Refusal

_MISSES_BEFORE_STAND_IN = 2
# Resuming starts the turn again, so with no limit a losing player could stall for good.
_PAUSES_A_MOVE = 3


def miss_turn(table: Table, now: float, number: int) -> Table:
    missed = table.seats[number].missed + 1
    presence = Presence.AWAY if missed >= _MISSES_BEFORE_STAND_IN else Presence.HERE
    return _reconsider(
        table.with_seat(number, table.seats[number]._replace(missed=missed, presence=presence)), now
    )


def show_up(table: Table, now: float, person: Seat) -> Table:
    """Runs on a person's every tap: it ends their absence, and tells the table their settings."""
    number = table.seat_of(person.user_id or 0)
    if number is None:
        return table
    was = table.seats[number]
    seat = was._replace(only_card=person.only_card, is_expected=False)
    if was.presence is Presence.AWAY:
        return _reconsider(table.with_seat(number, seat._replace(missed=0, presence=Presence.HERE)), now)
    table = table.with_seat(number, seat)
    if was.is_expected and table.started_at and now < table.started_at + GATHERING_SECONDS:
        return replace(table, since=now)  # If they are the last, the clock starts here.
    return table


def set_only_card(table: Table, now: float, user_id: int, only_card: bool | None) -> Table:
    number = table.own_seat(user_id)
    return table.with_seat(number, table.seats[number]._replace(only_card=only_card))


def leave(table: Table, now: float, user_id: int) -> Table:
    number = table.own_seat(user_id)
    if table.match is None:
        return lobby.stand_up(table, now, number)
    was_rival = number in table.rivals
    if was_rival and table.pause is Pause.LAST_PERSON:
        return stop(table, now, Ending.ALL_LEFT)
    gone = table.seats[number]._replace(presence=Presence.LEFT, votes_to_end=False, is_expected=False)
    picks = tuple(pick for pick in table.picks if pick.seat != number)
    table = replace(table.with_seat(number, gone), picks=picks)
    if was_rival and len(table.rivals) == 1:
        # An earlier vote must not end the game before they can take the win.
        return drop_votes(table).waiting_from(now, Pause.LAST_PERSON)
    return _reconsider(table, now)


def forget(table: Table, now: float, user_id: int) -> Table:
    """A person who deletes their data leaves the table, and their seat loses its name."""

    def nameless(seat: Seat) -> Seat:
        seat = seat._replace(before=tuple(map(nameless, seat.before)))
        return seat._replace(user_id=None, name="") if seat.user_id == user_id else seat

    if table.seat_of(user_id) is not None:
        table = leave(table, now, user_id)
    return replace(table, seats=tuple(map(nameless, table.seats)))


def take_win(table: Table, now: float, user_id: int) -> Table:
    _require_last_person(table, user_id)
    return end(table, now, Ending.WIN_TAKEN)


def play_on(table: Table, now: float, user_id: int) -> Table:
    _require_last_person(table, user_id)
    return table.waiting_from(now)


def pause(table: Table, now: float, user_id: int) -> Table:
    """A slow game outlasts people's plans, so there anyone may pause."""
    table.own_seat(user_id)
    if table.setup.clock is not TurnClock.SLOW:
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
    table = table.with_seat(number, table.seats[number]._replace(votes_to_end=to_end))
    if not any(seat.votes_to_end for seat in table.seats):
        return drop_votes(table)
    lapses_at = table.vote_lapses_at or now + table.setup.clock.vote_seconds
    return _reconsider(replace(table, vote_lapses_at=lapses_at), now)


def votes(seats: Sequence[Seat]) -> tuple[int, int]:
    """Returns how many are for ending the game, and how many it takes. Those who are away do not count."""
    voters = [seat for seat in seats if seat.is_playing]
    return sum(seat.votes_to_end for seat in voters), len(voters) // 2 + 1


def drop_votes(table: Table) -> Table:
    seats = tuple(seat._replace(votes_to_end=False) for seat in table.seats)
    return replace(table, seats=seats, vote_lapses_at=None)


def excuse(table: Table, now: float, down_since: float) -> Table:
    """Charges nobody for time in which they could not move, nor for a clock that was set back."""
    since = min(now, table.since + max(0.0, now - max(down_since, table.since)))
    if table.match and not table.pause:
        # Their panels are out of date, so even a turn that had nearly run out gets time to be noticed.
        used_at_most = max(0, table.deadline - table.since - TurnClock.NORMAL.turn_seconds)
        since = max(since, now - used_at_most)
    lapses_at = table.vote_lapses_at and min(
        table.vote_lapses_at + max(0.0, now - down_since), now + table.setup.clock.vote_seconds
    )
    return replace(table, since=since, vote_lapses_at=lapses_at, host_seen_at=min(now, table.host_seen_at))


def _require_last_person(table: Table, user_id: int) -> None:
    seat = table.own_seat(user_id)
    if table.pause is not Pause.LAST_PERSON:
        raise Refusal(ALREADY_CHOSEN)
    if seat not in table.rivals:
        raise Refusal(N_("Only the host can do that."))


def _reconsider(table: Table, now: float) -> Table:
    people = [table.seats[number] for number in table.seated]
    if not people:
        return end(table, now, Ending.ALL_LEFT)
    cast, needed = votes(table.seats)
    if cast >= needed:
        return stop(table, now, Ending.VOTE)
    anyone_here = any(seat.is_playing for seat in people)
    if table.match and not anyone_here and table.pause is None:
        return table.waiting_from(now, Pause.ALL_AWAY)
    if anyone_here and table.pause is Pause.ALL_AWAY:
        return table.waiting_from(now)
    return table
