"""A night's points."""

from typing import NamedTuple

from bot.tables.results import Result
from cogs.nights.model.night import Entrant, Night

# It divides evenly among the places of a table of two to five.
POINTS_FOR_A_WIN = 12


class NightStanding(NamedTuple):
    place: int
    entrant: Entrant
    points: float


def points_for(result: Result, seat: int) -> float:
    """Scores the share of the table that the seat beat, so every size has the same best, worst and mean."""
    own = result.placings[seat]
    rivals = [other.place for at, other in enumerate(result.placings) if at != seat]
    beaten = sum(1 if own.place < place else 0.5 for place in rivals if own.place <= place)
    return 0 if own.quit else round(2 * POINTS_FOR_A_WIN * beaten / len(rivals)) / 2


def totals(night: Night) -> dict[int, float]:
    """Returns the points of everyone who has finished a game."""
    sums: dict[int, float] = {}
    for seatings in night.rounds:
        for user_id, points in (pair for seating in seatings for pair in seating.points or ()):
            sums[user_id] = sums.get(user_id, 0) + points
    return sums


def standings(night: Night) -> list[NightStanding]:
    """Returns the standings, the best first. Equal points share a place."""
    sums = totals(night)
    best_first = sorted(sums.values(), reverse=True)
    played = (one for one in night.entrants if one.user_id in sums)
    rows = (NightStanding(best_first.index(sums[one.user_id]) + 1, one, sums[one.user_id]) for one in played)
    return sorted(rows, key=lambda row: row.place)
