"""A night's points, added up."""

from typing import NamedTuple

from cogs.nights.model.night import Entrant, Night


class NightStanding(NamedTuple):
    place: int
    entrant: Entrant
    points: float


def totals(night: Night) -> dict[int, float]:
    """Returns the points of everyone who has finished a game."""
    sums: dict[int, float] = {}
    for seatings in night.rounds:
        for user_id, points in (pair for seating in seatings for pair in seating.points or ()):
            sums[user_id] = sums.get(user_id, 0) + points
    return sums


def by_round(night: Night, user_id: int) -> list[float]:
    """Returns a person's points in each round. One that is under way counts once they have finished it."""
    rounds = [dict(pair for one in seatings for pair in one.points or ()) for seatings in night.rounds]
    if night.is_in_play and user_id not in rounds[-1]:
        rounds.pop()
    return [points.get(user_id, 0) for points in rounds]


def standings(night: Night) -> list[NightStanding]:
    """Returns the standings, the best first. Equal points share a place, and without points nobody leads."""
    lost = (one for seatings in night.rounds for one in seatings if one.points == ())
    sums = {user_id: 0.0 for seating in lost for user_id in seating.people} | totals(night)
    best_first = sorted(sums.values(), reverse=True)
    played = (one for one in night.entrants if one.user_id in sums)
    rows = (NightStanding(best_first.index(sums[one.user_id]) + 1, one, sums[one.user_id]) for one in played)
    return sorted(rows, key=lambda row: row.place) if any(best_first) else []
