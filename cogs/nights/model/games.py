"""What becomes of a round's tables."""

from dataclasses import replace

from bot.clock import MINUTE
from bot.tables import endings
from bot.tables.table import COMPUTER, Author, Ending, Seat, Table
from cogs.nights.model import calls, scoring
from cogs.nights.model.night import CallReason, Night, Seating
from cogs.nights.model.terms import round_seconds

_OPENING_SECONDS = 3 * MINUTE


def seats_for(night: Night, seating: Seating) -> list[Seat]:
    """Returns a table's seats, without anyone who has left since the round was drawn."""
    here = {entrant.user_id: entrant for entrant in night.here}
    people = [here[one].seat for one in seating.people if one in here]
    return people + [COMPUTER] * (night.setup.game.players[0] - len(people)) if people else []


def earlier_thread(night: Night, table_id: int) -> int:
    """Returns the thread that the table of this number last had, or 0."""
    at = night.table_number(table_id) - 1
    threads = (seatings[at].thread_id for seatings in reversed(night.rounds[:-1]) if at < len(seatings))
    return next(filter(None, threads), 0)


def last_try_at(night: Night) -> float:
    """A table that is refused is tried again until then, while its game can still fit the round."""
    return night.deadline - round_seconds(night.setup) + _OPENING_SECONDS


def thread_tried(night: Night, now: float, table_id: int) -> Night:
    is_known = night.seating_at(table_id).is_thread_tried
    return night if is_known else night.with_seating(table_id, is_thread_tried=True)


def thread_opened(night: Night, now: float, table_id: int, thread_id: int) -> Night:
    night = night.with_seating(table_id, thread_id=thread_id)
    return calls.call(night, CallReason.SEATED, night.seating_at(table_id).people, thread_id)


def table_seen(night: Night, now: float, table: Table) -> Night:
    """The table is the truth about who sits at it, and what they scored."""
    seating = night.seating_at(table.id)
    if seating.points is not None:
        return night
    if not seating.is_opened:
        dealt_in = tuple(one for one in seating.people if table.name_of(one) is not None)
        night = night.with_seating(table.id, is_opened=True, people=dealt_in)
    night = _with_latecomers(night, table)
    if table.result is None:
        return night
    seating, present = night.seating_at(table.id), scoring.still_playing(table, table.result)
    # Somebody who has walked off would hold up their next table too.
    gone = [one.user_id for one in night.here if one.user_id in set(seating.people) - present]
    entrants = tuple(one._replace(is_here=False) if one.user_id in gone else one for one in night.entrants)
    points = tuple(scoring.earned(table, table.result, seating).items())
    night = replace(night, entrants=entrants).with_seating(table.id, points=points)
    return calls.call(night, CallReason.TABLE_DONE, () if night.is_last_round else gone, seating.thread_id)


def table_lost(night: Night, now: float, table_id: int) -> Night:
    return night.with_seating(table_id, points=())


def end_if_deserted(table: Table, now: float, night: Night) -> Table:
    """The other tables need not wait for one whose people are all away, or out of the night."""
    out = {entrant.user_id for entrant in night.entrants if not entrant.is_here}
    is_played = any(seat.is_playing and seat.user_id not in out for seat in table.seats)
    return table if is_played else endings.stop(table, now, Ending.IDLE)


def _with_latecomers(night: Night, table: Table) -> Night:
    waiting = {entrant.user_id for entrant in night.waiting}
    for at, seat in enumerate(table.seats):
        if seat.user_id and seat.user_id in waiting:
            seating = night.seating_at(table.id)
            inherited = dict(seating.inherited)
            if len(seat.before) > 1:
                inherited[at] = table.choices_by(at).count(Author.GUEST)
            people = (*seating.people, seat.user_id)
            night = night.with_seating(table.id, people=people, inherited=tuple(inherited.items()))
            night = calls.call(night, CallReason.SEATED_LATE, [seat.user_id], seating.thread_id)
    return night
