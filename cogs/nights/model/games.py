"""What becomes of a round's tables."""

from dataclasses import replace

from bot.tables.table import COMPUTER, Seat, Table
from cogs.nights.model import calls
from cogs.nights.model.night import CallReason, Night, Seating
from cogs.nights.model.standings import points_for


def seats_for(night: Night, seating: Seating) -> list[Seat]:
    """Returns a table's seats, without anyone who has left since the round was drawn."""
    here = {entrant.user_id: entrant for entrant in night.here}
    people = [here[one].seat for one in seating.people if one in here]
    return people + [COMPUTER] * (night.setup.game.players[0] - len(people)) if people else []


def thread_tried(night: Night, now: float, table_id: int) -> Night:
    is_known = night.seating_at(table_id).is_thread_tried
    return night if is_known else night.with_seating(table_id, is_thread_tried=True)


def thread_opened(night: Night, now: float, table_id: int, thread_id: int) -> Night:
    night = night.with_seating(table_id, thread_id=thread_id)
    return calls.call(night, CallReason.SEATED, night.seating_at(table_id).people, thread_id)


def table_seen(night: Night, now: float, table: Table) -> Night:
    """The table is the truth about who sits at it, and what they scored."""
    seating, seats = night.seating_at(table.id), _scoring_seats(night, table)
    if seating.points is not None:
        return night
    if not seating.is_opened:
        night = night.with_seating(table.id, is_opened=True)
    if latecomers := [user_id for user_id in seats if user_id not in seating.people]:
        night = night.with_seating(table.id, people=(*seating.people, *latecomers))
        night = calls.call(night, CallReason.SEATED, latecomers, seating.thread_id)
    if table.result is None:
        return night
    # Somebody who has walked off would hold up their next table too.
    gone = [one.user_id for one in night.here if one.user_id in seats and _is_gone(table, seats[one.user_id])]
    entrants = tuple(one._replace(is_here=False) if one.user_id in gone else one for one in night.entrants)
    points = tuple(
        (user_id, 0 if _was_abandoned(table, at) else points_for(table.result, at))
        for user_id, at in seats.items()
    )
    night = replace(night, entrants=entrants).with_seating(table.id, points=points)
    return calls.call(night, CallReason.TABLE_DONE, () if night.is_last_round else gone, seating.thread_id)


def table_lost(night: Night, now: float, table_id: int) -> Night:
    return night.with_seating(table_id, points=())


def _scoring_seats(night: Night, table: Table) -> dict[int, int]:
    """Maps people to seats. A seat scores for whoever began in it, or took it from a computer."""
    elsewhere = {user_id for one in night.seatings if one.table_id != table.id for user_id in one.people}
    known = {entrant.user_id for entrant in night.entrants} - elsewhere
    owners = (seat.starter if seat.starter.is_person else seat for seat in table.seats)
    return {owner.user_id: at for at, owner in enumerate(owners) if owner.user_id and owner.user_id in known}


def _was_abandoned(table: Table, seat: int) -> bool:
    """Tells whether a latecomer walked off, since a game's result never marks them as having quit."""
    return table.seats[seat].is_guest and _is_gone(table, seat)


def _is_gone(table: Table, seat: int) -> bool:
    """Tells whether they quit or missed their last two moves. A stored game does not say who was away."""
    has_quit = bool(table.result and table.result.placings[seat].quit)
    return has_quit or table.seats[seat].author not in table.choices_by(seat)[-2:]
