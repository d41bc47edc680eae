"""What people do about a night: sign up, come, go, and run it."""

from dataclasses import replace
from typing import NamedTuple

from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.nights.model import calls, course
from cogs.nights.model.night import MOST_PEOPLE, REMINDER_SECONDS, CallReason, Entrant, Night, Outcome, Stage

OVER = N_("That night is over.")


class Asker(NamedTuple):
    user_id: int
    is_manager: bool


def sign_up(night: Night, now: float, person: Entrant) -> Night:
    """From the night's hour on, signing up also checks the person in."""
    if night.stage is not Stage.SIGN_UP:
        return arrive(night, now, person)
    if night.entrant(person.user_id):
        raise Refusal(N_("You are already in."))
    return _admit(night, person)


def arrive(night: Night, now: float, person: Entrant) -> Night:
    _require_on(night)
    if night.stage is Stage.SIGN_UP and now < night.starts_at - REMINDER_SECONDS:
        raise Refusal(N_("It is too early for that. You get a reminder shortly before the start."))
    known = night.entrant(person.user_id)
    return night if known and known.is_here else _admit(night, person._replace(is_here=True))


def leave(night: Night, now: float, user_id: int) -> Night:
    """Points stay. So does a seat at a table, which has its own way to leave."""
    _require_on(night)
    entrant = night.entrant(user_id)
    if entrant is None or (night.rounds and not entrant.is_here):
        raise Refusal(N_("You are not in this night."))
    if night.rounds:
        return night.with_entrant(entrant._replace(is_here=False))
    return replace(night, entrants=tuple(one for one in night.entrants if one is not entrant))


def forget(night: Night, now: float, user_id: int) -> Night:
    """Removes a person who deletes their data, and keeps their points under no name."""
    nobody = min([0, *(one.user_id for one in night.entrants)]) - 1

    def hide(one: int) -> int:
        return nobody if one == user_id else one

    entrants = (
        Entrant(nobody, "", "") if one.user_id == user_id else one
        for one in night.entrants
        if night.rounds or one.user_id != user_id
    )
    rounds = (
        tuple(
            seating._replace(
                people=tuple(map(hide, seating.people)),
                points=seating.points and tuple((hide(one), points) for one, points in seating.points),
            )
            for seating in seatings
        )
        for seatings in night.rounds
    )
    return replace(
        night,
        organiser_id=None if night.organiser_id == user_id else night.organiser_id,
        entrants=tuple(entrants),
        rounds=tuple(rounds),
        calls=tuple(call._replace(people=tuple(map(hide, call.people))) for call in night.calls),
    )


def require_organiser(night: Night, asker: Asker) -> None:
    _require_on(night)
    if not (asker.is_manager or asker.user_id == night.organiser_id):
        raise Refusal(N_("Only the organiser, or someone who manages the server, can do that."))


def hurry(night: Night, now: float, asker: Asker, seen: Stage) -> Night:
    """Ends the wait that the organiser was looking at, so that a second tap does not end the next one too."""
    require_organiser(night, asker)
    if night.stage is not seen or night.is_in_play:
        raise Refusal(N_("The night has moved on, so nothing changed."))
    if night.stage is Stage.SIGN_UP:
        return course.open_check_in(replace(night, starts_at=now), now)
    if not night.here:
        raise Refusal(N_("Nobody is here yet."))
    return course.next_round(night, now)


def move(night: Night, now: float, asker: Asker, starts_at: float) -> Night:
    """A weekly night moves for this week alone."""
    require_organiser(night, asker)
    if night.rounds:
        raise Refusal(N_("The night has moved on, so nothing changed."))
    if starts_at == night.starts_at:
        return night
    entrants = tuple(one._replace(is_here=False, is_reminded=False) for one in night.entrants)
    night = course.planned_for(replace(calls.withdraw(night), entrants=entrants), now, starts_at)
    others = [one.user_id for one in entrants if one.user_id != asker.user_id]
    return calls.call(night, CallReason.MOVED, others) if others and starts_at > now else night


def cancel(night: Night, now: float, asker: Asker, for_good: bool) -> Night:
    """Games under way finish their deal, and count."""
    require_organiser(night, asker)
    night = replace(night, weekly=None if for_good else night.weekly, is_cut_short=True)
    if night.stage is Stage.ROUND:
        return course.call_time(night, now)
    return night if night.is_in_play else course.finish(night, now, Outcome.CANCELLED)


def _require_on(night: Night) -> None:
    if night.stage is Stage.OVER:
        raise Refusal(OVER)


def _admit(night: Night, person: Entrant) -> Night:
    """Once play has begun, the place of somebody who is not here is free for another."""
    holders = night.here if night.rounds else night.entrants
    if sum(one.user_id != person.user_id for one in holders) >= MOST_PEOPLE:
        raise Refusal(N_("This night is full: it holds {limit} people."), limit=MOST_PEOPLE)
    return night.with_entrant(person)
