"""How a night goes on by itself, from the reminder to its end."""

import random
from dataclasses import replace

from cogs.nights.model import calls, series
from cogs.nights.model.night import (
    BREAK_SECONDS,
    CHECK_IN_SECONDS,
    KEPT_SECONDS,
    LATEST_START_SECONDS,
    OVERTIME_SECONDS,
    REMINDER_SECONDS,
    CallReason,
    Night,
    Outcome,
    Seating,
    SeriesEnd,
    Stage,
)
from cogs.nights.model.seating import seat, table_sizes
from cogs.nights.model.standings import totals
from cogs.nights.model.terms import round_seconds

# While a night is on, it notes this often that the bot is running. A longer silence was an outage.
_HEARTBEAT_SECONDS = 30
_OUTAGE_SECONDS = 45


def planned_for(night: Night, now: float, starts_at: float) -> Night:
    """Sets the night's hour. If that is too near for a reminder, the call at the hour serves as one."""
    remind_at = starts_at - REMINDER_SECONDS
    return replace(
        night,
        stage=Stage.SIGN_UP,
        starts_at=starts_at,
        deadline=starts_at,
        reminder_due_at=remind_at if remind_at > now else None,
        are_regulars_asked=night.are_regulars_asked and starts_at - series.NOTICE_SECONDS <= now,
    )


def next_due(night: Night) -> float:
    if night.stage is Stage.SIGN_UP:
        pings = (night.role_due_at, _regulars_due_at(night), night.reminder_due_at)
        return min(filter(None, (*pings, night.deadline)))
    if night.stage is Stage.OVER:
        return night.deadline
    beat = night.seen_at + _HEARTBEAT_SECONDS
    return min(night.deadline, beat) if night.deadline > night.seen_at else beat


def advance(night: Night, now: float) -> Night:
    """Does whatever is due. It is safe to call at any time."""
    if night.stage is Stage.OVER:
        return night
    if night.stage is Stage.SIGN_UP:
        return _before_the_hour(night, now)
    if now - night.seen_at > _OUTAGE_SECONDS:
        return advance(_excuse(night, now), now)
    if now >= next_due(night):
        night = replace(night, seen_at=now)
    if night.is_in_play and all(seating.points is not None for seating in night.seatings):
        return _after_the_round(night, now)
    if night.stage is Stage.CHECK_IN and _are_all_here(night):
        return next_round(night, now)
    if now < night.deadline or night.stage is Stage.OVERTIME:
        return night
    return call_time(night, now) if night.stage is Stage.ROUND else next_round(night, now)


def open_check_in(night: Night, now: float) -> Night:
    entrants = tuple(one._replace(is_expected=True) for one in night.entrants)
    night = replace(night, entrants=entrants)
    if _are_all_here(night):
        return next_round(night, now)
    return _enter(_remind(night, CallReason.CHECK_IN), now, Stage.CHECK_IN, CHECK_IN_SECONDS)


def next_round(night: Night, now: float) -> Night:
    if not _has_enough_people(night):
        return finish(night, now)
    # The night's id is random, and a round that is drawn again must come out the same.
    rng = random.Random(f"{night.id}/{len(night.rounds)}")
    people, points = [entrant.user_id for entrant in night.here], totals(night)
    rng.shuffle(people)
    people.sort(key=lambda user_id: -points.get(user_id, 0))
    earlier = (seating.people for seatings in night.rounds for seating in seatings)
    tables = seat(people, table_sizes(night.setup.game, len(people)), earlier)
    seatings = tuple(Seating(rng.randrange(1, 2**62), tuple(table)) for table in tables)
    night = replace(calls.withdraw(night), rounds=(*night.rounds, seatings))
    return _enter(night, now, Stage.ROUND, round_seconds(night.setup))


def call_time(night: Night, now: float) -> Night:
    return _enter(night, now, Stage.OVERTIME, OVERTIME_SECONDS)


def finish(night: Night, now: float, otherwise: Outcome = Outcome.NOBODY_CAME) -> Night:
    """A night at which somebody scored has a winner, whatever ended it."""
    points = totals(night).values()
    outcome = Outcome.PLAYED if any(points) else Outcome.NO_POINTS if points else otherwise
    night = series.stop_if_forsaken(replace(calls.withdraw(night), outcome=outcome))
    night = _enter(night, now, Stage.OVER, KEPT_SECONDS)
    # Those who would otherwise turn up are pinged, and so is an organiser who did not stop the series.
    told = [one.user_id for one in night.entrants] if outcome is Outcome.CANCELLED else []
    if night.series_end is SeriesEnd.FORSAKEN and night.organiser_id:
        told = [night.organiser_id]
    is_news = told or night.series_end or outcome not in (Outcome.CANCELLED, Outcome.NOBODY_CAME)
    return calls.call(night, CallReason.OVER, told) if is_news else night


def abandon(night: Night, now: float) -> Night:
    """Ends a night whose channel has gone, and so tells nobody."""
    if night.stage is Stage.OVER:
        return night
    return replace(finish(night, now, Outcome.CANCELLED), weekly=None, calls=(), is_end_shown=True)


def next_week(night: Night, now: float) -> Night | None:
    """Returns the night that follows one that is over."""
    following = series.following(night, now)
    return following and planned_for(following, now, following.starts_at)


def _regulars_due_at(night: Night) -> float | None:
    is_owed = night.regulars and not night.are_regulars_asked
    return night.starts_at - series.NOTICE_SECONDS if is_owed else None


def _are_all_here(night: Night) -> bool:
    return night.may_deal_early and all(entrant.is_here for entrant in night.entrants)


def _before_the_hour(night: Night, now: float) -> Night:
    if now > night.starts_at + LATEST_START_SECONDS:
        return finish(night, now, Outcome.MISSED)
    if night.role_due_at and now >= night.role_due_at:
        night = calls.call(replace(night, role_due_at=None), CallReason.ROLE)
    if (due_at := _regulars_due_at(night)) and now >= due_at:
        night = replace(night, are_regulars_asked=True)
        unheard = [user_id for user_id in night.regulars if not night.entrant(user_id)]
        night = calls.call(night, CallReason.REGULARS, unheard) if unheard else night
    if now >= night.starts_at:
        return open_check_in(night, now)
    if night.reminder_due_at and now >= night.reminder_due_at:
        return _remind(night, CallReason.REMINDER) if night.entrants else replace(night, reminder_due_at=None)
    return night


def _remind(night: Night, reason: CallReason) -> Night:
    awaited = [one.user_id for one in night.entrants if not one.is_here]
    return calls.call(replace(night, reminder_due_at=None), reason, awaited)


def _excuse(night: Night, now: float) -> Night:
    """Time in which nobody could tap is given back. After a long outage, people have gone to bed."""
    lost = now - night.seen_at
    if lost <= LATEST_START_SECONDS:
        return replace(night, deadline=night.deadline + lost, seen_at=now)
    if night.is_in_play:
        return replace(call_time(night, now), is_cut_short=True)
    return finish(night, now, Outcome.MISSED)


def _after_the_round(night: Night, now: float) -> Night:
    if night.is_last_round or not any(seating.points for seating in night.seatings):
        return finish(night, now, Outcome.NO_TABLES)
    return _enter(night, now, Stage.BREAK, BREAK_SECONDS)


def _has_enough_people(night: Night) -> bool:
    """Somebody who comes alone gets their games, but the last one left of a crowd is not kept playing."""
    return len(night.here) >= (2 if len(totals(night)) > 1 else 1)


def _enter(night: Night, now: float, stage: Stage, seconds: float) -> Night:
    return replace(night, stage=stage, deadline=now + seconds, seen_at=now)
