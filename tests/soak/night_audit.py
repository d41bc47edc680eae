"""Compares each card night with its games and with every message that it ever posted."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator

from bot.store import games
from bot.store.connection import Connection
from bot.tables.table import Table
from cogs.nights import store as nights
from cogs.nights.model.night import Night, Outcome, Seating
from cogs.nights.model.standings import points_for
from tests.soak.witness import Posted


async def audit_nights(db: Connection, posts: list[Posted]) -> AsyncIterator[str]:
    held, damaged = await nights.load_all(db)
    for night_id in damaged:
        yield f"night {night_id:x} is damaged"
    drawn = {seating.table_id for night in held for seatings in night.rounds for seating in seatings}
    for (table_id,) in await db.rows("SELECT table_id FROM games WHERE parent_id NOT NULL"):
        if table_id not in drawn:
            yield f"table {table_id:x} is in a thread, but in no night's round"
    for night in held:
        # Only a call's buttons have a number.
        calls = [post for post in posts if any(tap.target == night.id and tap.number for tap in post.taps)]
        problems = list(check_calls(night, calls))
        if night.outcome is not Outcome.PLAYED or len(night.rounds) != night.rounds_planned:
            problems.append(f"it ended as {night.outcome} after {len(night.rounds)} rounds")
        for seatings in night.rounds:
            problems += check_round(seatings, [await games.load(db, one.table_id) for one in seatings])
        for problem in problems:
            yield f"night {night.id:x}: {problem}"


def check_calls(night: Night, calls: list[Posted]) -> Iterator[str]:
    for number, count in Counter(call.taps[0].number for call in calls).items():
        if count > 1:
            yield f"call {number} was posted {count} times"
    # One that offers "I'm here" in a thread is for somebody who walked off, and follows their game.
    counted = [call for call in calls if call.channel_id == night.place.channel_id or len(call.taps) == 1]
    pings = Counter((call.channel_id, user_id) for call in counted for user_id in call.mentions)
    seats = {
        (one.thread_id, user_id) for seatings in night.rounds for one in seatings for user_id in one.people
    }
    for channel_id, user_id in pings.keys() | seats:
        is_expected = (channel_id, user_id) in seats or channel_id == night.place.channel_id
        if pings[channel_id, user_id] != is_expected:
            yield f"{user_id} was pinged {pings[channel_id, user_id]} times in channel {channel_id}"


def check_round(seatings: tuple[Seating, ...], tables: list[Table | None]) -> Iterator[str]:
    sat = Counter(seat.user_id for table in tables if table for seat in table.seats if seat.is_person)
    for user_id, count in sat.items():
        if count > 1:
            yield f"{user_id} was seated {count} times in one round"
    for seating, table in zip(seatings, tables, strict=True):
        if table is None or table.result is None:
            yield f"table {seating.table_id:x} had no game"
            continue
        earned = {
            seat.user_id: points_for(table.result, at)
            for at, seat in enumerate(table.seats)
            if seat.is_person
        }
        scored = dict(seating.points or ())
        # A latecomer who made neither of their seat's last two moves scores nothing.
        scored |= {
            seat.user_id: earned[seat.user_id]
            for seat in table.seats
            if seat.user_id and seat.is_guest and scored.get(seat.user_id) == 0
        }
        if scored != earned or set(seating.people) != earned.keys():
            yield f"table {table.id:x} earned {earned}, but {seating.people} have {seating.points}"
