"""Taking a seat in a running game: a leaver's return, and a newcomer who plays for fun."""

from dataclasses import replace

from bot.tables import presence
from bot.tables.table import Pause, Presence, Seat, Table, with_animals
from bot.text.language import N_
from bot.text.refusals import Offer, Refusal


def own_seat_before(table: Table, user_id: int) -> int | None:
    return next((at for at, seat in enumerate(table.seats) if seat.was_held_by(user_id)), None)


def free_seat(table: Table, user_id: int) -> int:
    """Nobody may see two seats' cards, so whoever has had a seat can only have that one again."""
    table.running_match()
    if table.seat_of(user_id) is not None:
        raise Refusal(N_("You are already seated.")).offering(Offer(N_("My hand"), "hand", table.id))
    if (own := own_seat_before(table, user_id)) is not None:
        if table.seats[own].is_seated:
            raise Refusal(N_("Somebody else has your seat now, and you have seen its cards."))
        return own
    if any(one.is_person and not one.user_id for seat in table.seats for one in (seat, *seat.before)):
        # Whoever deleted their data would look like a newcomer.
        raise Refusal(N_("This game takes no newcomers."))
    free = [at for at, seat in enumerate(table.seats) if not seat.is_seated]
    if not free:
        raise Refusal(N_("This table is full."))
    # A computer's seat goes first, since a leaver may yet return.
    return min(free, key=lambda at: table.seats[at].is_person)


def take_seat(table: Table, now: float, person: Seat) -> Table:
    number = free_seat(table, person.user_id or 0)
    table = replace(table, seats=with_animals(table.seats))
    was = table.seats[number]
    if was.user_id == person.user_id:
        seat = was._replace(presence=Presence.HERE, missed=0)
    else:
        seat = table.told_apart(person)._replace(
            animal=was.animal, before=(*was.before, was._replace(before=()))
        )
    if not table.has_turn_clock and not table.pause:
        table = table.waiting_from(now)  # There was no clock until now.
    elif number in table.running_match().to_move() and not table.pause:
        table = replace(table, since=now)
    table = table.with_seat(number, seat)
    table = presence.lift_pause(table, now, Pause.ALL_AWAY)
    return table if seat.is_guest else presence.lift_pause(table, now, Pause.LAST_PERSON)


def admit(table: Table, now: float, person: Seat, host_id: int) -> Table:
    table.require_host(host_id)
    return take_seat(table, now, person)
