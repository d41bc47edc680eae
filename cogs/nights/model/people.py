"""What people do about a night: sign up, come, go, and run it."""

from dataclasses import replace
from typing import NamedTuple

from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.nights.model import calls, course, series
from cogs.nights.model.night import (
    CHECK_IN_SECONDS,
    MOST_PEOPLE,
    REMINDER_SECONDS,
    CallReason,
    Entrant,
    Night,
    Outcome,
    SeriesEnd,
    Stage,
)
from cogs.nights.model.when import PASSED, full_time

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
    if known and known.is_here:
        return night
    return _admit(night, person._replace(is_here=True, is_expected=bool(known and known.is_expected)))


def leave(night: Night, now: float, user_id: int) -> Night:
    """Points stay. So does a seat at a table, which has its own way to leave."""
    _require_on(night)
    entrant = night.entrant(user_id)
    if night.rounds and entrant and entrant.is_here:
        return night.with_entrant(entrant._replace(is_here=False))
    if night.rounds or not (entrant or user_id in night.regulars):
        raise Refusal(N_("You are not in this night."))
    entrants = tuple(one for one in night.entrants if one is not entrant)
    return replace(night, entrants=entrants, regulars=tuple(one for one in night.regulars if one != user_id))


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
        regulars=tuple(one for one in night.regulars if one != user_id),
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


def move(night: Night, now: float, asker: Asker, starts_at: float, series_zone: str | None = None) -> Night:
    """With `series_zone`, every week's night moves to that time there. Otherwise only this one moves."""
    require_organiser(night, asker)
    if night.rounds:
        raise Refusal(N_("The night has moved on, so nothing changed."))
    if starts_at < now - CHECK_IN_SECONDS:
        raise Refusal(PASSED, when=full_time(starts_at))
    if series_zone and night.weekly:
        night = replace(night, zone=series_zone, weekly=series.every_week(starts_at, series_zone))
    if starts_at == night.starts_at:
        return night
    entrants = tuple(one._replace(is_here=False, is_expected=False) for one in night.entrants)
    role_due_at = night.role_due_at and starts_at - series.NOTICE_SECONDS
    night = replace(calls.withdraw(night), entrants=entrants, role_due_at=role_due_at)
    night = course.planned_for(night, now, starts_at)
    others = [one.user_id for one in entrants if one.user_id != asker.user_id]
    return calls.call(night, CallReason.MOVED, others) if others and starts_at > now else night


def cancel(night: Night, now: float, asker: Asker, for_good: bool) -> Night:
    """Games under way finish their deal, and count."""
    require_organiser(night, asker)
    night = replace(night, is_cut_short=True)
    if for_good and night.weekly:
        night = replace(night, weekly=None, series_end=SeriesEnd.CANCELLED)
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
