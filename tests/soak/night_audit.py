"""Compares each card night with its games and with every message that it ever posted."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator

from bot.store import games
from bot.store.connection import Connection
from bot.tables.table import Table
from cogs.nights.model.night import Night, Outcome, Seating
from cogs.nights.model.scoring import points_for
from cogs.nights.store import nights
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
    seats = Counter(
        (one.thread_id, user_id) for seatings in night.rounds for one in seatings for user_id in one.people
    )
    for channel_id, user_id in pings.keys() | seats.keys():
        # The channel has the reminder, and the call at the hour.
        expected = (1, 2) if channel_id == night.place.channel_id else (seats[channel_id, user_id],)
        if pings[channel_id, user_id] not in expected:
            yield f"{user_id} was pinged {pings[channel_id, user_id]} times in channel {channel_id}"
    if len({thread_id for thread_id, _ in seats}) > max(map(len, night.rounds), default=0):
        yield "a table did not keep its thread"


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
            seat.user_id: points_for(table.result, at) if _made_most_moves(table, at) else 0
            for at, seat in enumerate(table.seats)
            if seat.is_person
        }
        scored = dict(seating.points or ())
        if scored != earned or set(seating.people) != earned.keys():
            yield f"table {table.id:x} earned {earned}, but {seating.people} have {seating.points}"


def _made_most_moves(table: Table, seat: int) -> bool:
    authors = table.choices_by(seat)
    return 2 * authors.count(table.seats[seat].author) >= len(authors)
