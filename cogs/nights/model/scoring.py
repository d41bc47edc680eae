"""What a finished game is worth to the night, and who has walked off from it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from bot.tables.results import Result
from bot.tables.table import Author, Ending, Table
from cogs.nights.model.night import Seating

# It divides evenly among the places of a table of two to five.
POINTS_FOR_A_WIN = 12


def points_for(result: Result, seat: int) -> float:
    """Scores the share of the table that the seat beat, so every size has the same best, worst and mean."""
    own = result.placings[seat]
    rivals = [other.place for at, other in enumerate(result.placings) if at != seat]
    beaten = sum(1 if own.place < place else 0.5 for place in rivals if own.place <= place)
    return 0 if own.quit else round(2 * POINTS_FOR_A_WIN * beaten / len(rivals)) / 2


def earned(table: Table, result: Result, seating: Seating) -> dict[int, float]:
    """Returns everyone's points. A seat scores for whoever made most of its moves, unless they left."""
    points: dict[int, float] = dict.fromkeys(seating.people, 0)
    if not result.counted:
        return points
    heirs = {at: seat for at, seat in enumerate(table.seats) if _is_latecomers(table, at, seating)}
    ranked = _ranked_with(table, result, heirs)
    for at, seat in enumerate(table.seats):
        if (user_id := heirs.get(at, seat.starter).user_id) and user_id in points:
            points[user_id] = points_for(ranked, at)
    return points


def still_playing(table: Table, result: Result) -> set[int | None]:
    """Returns who was there at the end. A stored game does not say so, but its last moves do."""

    def is_gone(at: int) -> bool:
        missed, seat = _missed_at_the_end(table, at), table.seats[at]
        if not seat.is_guest:
            return len(missed) >= 2 or (result.placings[at].quit and not table.was_mostly_stood_in_for(at))
        # The game may have ended before a latecomer's first turn.
        return len(missed) >= 2 and (Author.GUEST in table.choices_by(at) or Author.CLOCK in missed)

    return {seat.user_id for at, seat in enumerate(table.seats) if not is_gone(at)}


def _is_latecomers(table: Table, at: int, seating: Seating) -> bool:
    seat, choices = table.seats[at], table.choices_by(at)
    own = choices.count(Author.GUEST) - dict(seating.inherited).get(at, 0)
    # For somebody who is only slow, the clock moves first.
    has_left = _missed_at_the_end(table, at)[-1:] == [Author.COMPUTER] or table.ending is Ending.ALL_LEFT
    is_entrant = seat.is_guest and seat.user_id in seating.people
    return is_entrant and own > 0 and 2 * own >= len(choices) and not has_left


def _missed_at_the_end(table: Table, at: int) -> list[Author]:
    """Returns who made the seat's moves since its holder last did, the latest first."""
    return list(takewhile(table.seats[at].author.__ne__, reversed(table.choices_by(at))))


def _ranked_with(table: Table, result: Result, heirs: Mapping[int, object]) -> Result:
    """The game ranks a leaver's seat last. For the night, a latecomer's play lifts it to its total."""
    sign = 1 if table.setup.game.lowest_wins else -1
    placings = [one._replace(quit=one.quit and at not in heirs) for at, one in enumerate(result.placings)]
    took_the_win = [table.ending is Ending.WIN_TAKEN and one.won for one in result.placings]
    ranks = [
        (2, 0) if one.quit else (0 if is_taker else 1, sign * one.total)
        for one, is_taker in zip(placings, took_the_win, strict=True)
    ]
    places = (1 + sum(other < own for other in ranks) for own in ranks)
    return replace(
        result, placings=tuple(one._replace(place=place) for one, place in zip(placings, places, strict=True))
    )
