"""The messages that a night owes: reminders, seats and its end."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.nights.model.night import Call, CallReason, Night

# So many mentions, and a sentence, fit one screen of a phone.
_PEOPLE_A_CALL = 20
_PASSING = (CallReason.ROLE, CallReason.REGULARS, CallReason.MOVED, CallReason.REMINDER, CallReason.CHECK_IN)


def call(night: Night, reason: CallReason, people: Sequence[int] = (), thread_id: int = 0) -> Night:
    groups = [people[at : at + _PEOPLE_A_CALL] for at in range(0, len(people) or 1, _PEOPLE_A_CALL)]
    calls = [
        Call(number, reason, thread_id or night.place.channel_id, tuple(group))
        for number, group in enumerate(groups, night.calls_made + 1)
    ]
    return replace(night, calls=(*night.calls, *calls), calls_made=calls[-1].number)


def withdraw(night: Night) -> Night:
    """Drops the unsent calls as the night moves on, and marks those about its start for deletion."""
    calls = (
        one if one.reason is CallReason.TABLE_DONE else one._replace(is_stale=True) for one in night.calls
    )
    return replace(night, calls=tuple(one for one in calls if one.is_tried or not one.is_stale))


def owed(night: Night) -> list[Call]:
    return [one for one in night.calls if one.is_stale or not one.message_id]


def mark_tried(night: Night, now: float, number: int) -> Night:
    calls = (one._replace(is_tried=True) if one.number == number else one for one in night.calls)
    return replace(night, calls=tuple(calls))


def settle(night: Night, now: float, number: int, message_id: int) -> Night:
    """Notes a call's message, or 0 if it is gone or given up. Only a call to be deleted later is kept."""
    calls = (
        one._replace(message_id=message_id) if one.number == number else one
        for one in night.calls
        if one.number != number or (message_id and one.reason in _PASSING)
    )
    return replace(night, calls=tuple(calls))
