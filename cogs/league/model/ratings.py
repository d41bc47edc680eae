"""Ratings and streaks: what depends on the order in which games finish."""

from collections.abc import Iterable, Mapping
from math import sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull

PROVISIONAL_GAMES = 5
# Plackett–Luce, openskill's usual choice, can give a third place more than a shared first.
_MODEL = BradleyTerryFull()
_FIRST_RATING = 1500
_POINTS_A_MU = 20


class Rating(NamedTuple):
    """Holds a person's estimated skill at one game, and their run of wins."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    streak: int = 0
    best_streak: int = 0

    @property
    def shown(self) -> int:
        """It leaves sigma out, whose shrinking could make a rating rise after a last place."""
        return round(_FIRST_RATING + (self.mu - _MODEL.mu) * _POINTS_A_MU)


class Finisher(NamedTuple):
    player_id: int
    place: int
    won: bool


class Finish(NamedTuple):
    """Holds the people in a game that counts."""

    game_id: int
    ranked: bool
    people: tuple[Finisher, ...]


class RatingAfter(NamedTuple):
    player_id: int
    game_id: int
    rating: Rating
    ranked: bool


def rate(before: Mapping[int, Rating], finishes: Iterable[Finish]) -> list[RatingAfter]:
    """Returns each person's rating after each of these games. `before` lacks those who had not played yet."""
    ratings, history = dict(before), []
    for game_id, ranked, people in finishes:
        held = [ratings.get(person.player_id, Rating()) for person in people]
        if ranked:
            held = _rated(held, [person.place for person in people])
        for person, rating in zip(people, held, strict=True):
            streak = rating.streak + 1 if person.won else 0
            ratings[person.player_id] = Rating(
                rating.mu, rating.sigma, streak, max(streak, rating.best_streak)
            )
            history.append(RatingAfter(person.player_id, game_id, ratings[person.player_id], ranked))
    return history


def _rated(ratings: list[Rating], places: list[float]) -> list[Rating]:
    """The model adds up a duel with each rival. Their mean makes a game weigh the same at any table."""
    teams = _MODEL.rate([[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings], ranks=places)
    rivals = len(ratings) - 1
    return [
        old._replace(
            mu=old.mu + (new.mu - old.mu) / rivals,
            sigma=sqrt(old.sigma**2 + (new.sigma**2 - old.sigma**2) / rivals),
        )
        for old, (new,) in zip(ratings, teams, strict=True)
    ]
