"""A weekly night: when the next one is, whom it asks, and when the series stops."""

import random
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.clock import DAY
from cogs.nights.model.night import Night, Outcome, SeriesEnd, Weekly
from cogs.nights.model.standings import standings, totals

# A ping a week ahead, late at night, would be forgotten.
NOTICE_SECONDS = DAY
_EMPTY_WEEKS_TO_STOP = 3


def every_week(starts_at: float, zone: str) -> Weekly:
    return Weekly(datetime.fromtimestamp(starts_at, ZoneInfo(zone)).replace(tzinfo=None))


def next_start(weekly: Weekly, zone: str, after: float) -> datetime:
    local = weekly.local_time.replace(tzinfo=ZoneInfo(zone)) + timedelta(weeks=1)
    while local.timestamp() <= after:
        local += timedelta(weeks=1)
    return local


def stop_if_forsaken(night: Night) -> Night:
    """Takes a night that has just ended."""
    if night.weekly and _empty_weeks(night, night.weekly) >= _EMPTY_WEEKS_TO_STOP:
        return replace(night, weekly=None, series_end=SeriesEnd.FORSAKEN)
    return night


def following(night: Night, now: float) -> Night | None:
    """Returns the night that follows one that is over. It has yet to be given its reminder."""
    if night.weekly is None:
        return None
    local = next_start(night.weekly, night.zone, now)
    starts_at = local.timestamp()
    return Night(
        id=random.Random(f"{night.id}/next").randrange(1, 2**62),
        place=night.place,
        setup=night.setup,
        organiser_id=night.organiser_id,
        starts_at=starts_at,
        deadline=starts_at,
        zone=night.zone,
        rounds_planned=night.rounds_planned,
        weekly=Weekly(local.replace(tzinfo=None), _empty_weeks(night, night.weekly)),
        role_id=night.role_id,
        role_due_at=starts_at - NOTICE_SECONDS if night.role_id else None,
        regulars=_regulars(night),
    )


def _empty_weeks(night: Night, weekly: Weekly) -> int:
    return weekly.empty_weeks + 1 if night.outcome in (Outcome.NOBODY_CAME, Outcome.NO_TABLES) else 0


def _regulars(night: Night) -> tuple[int, ...]:
    """A week that was called off, or had no tables, does not cost the series its players."""
    came = [row.entrant.user_id for row in standings(night)] or list(totals(night))
    if came or night.outcome is Outcome.NOBODY_CAME:
        return tuple(user_id for user_id in came if user_id > 0)
    return night.regulars
