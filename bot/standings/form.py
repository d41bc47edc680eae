"""Ratings and streaks: what depends on the order in which games finish."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 5
_MODEL = PlackettLuce()
_FIRST_RATING = 1500
_POINTS_A_MU = 20


class Form(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    streak: int = 0
    best_streak: int = 0

    @property
    def rating(self) -> int:
        """It leaves sigma out, whose shrinking could make a rating rise after a last place."""
        return round(_FIRST_RATING + (self.mu - _MODEL.mu) * _POINTS_A_MU)


class Finisher(NamedTuple):
    player_id: int
    place: int
    won: bool


class Finish(NamedTuple):
    """The people in a game that counts."""

    game_id: int
    ranked: bool
    people: tuple[Finisher, ...]


class FormAfter(NamedTuple):
    player_id: int
    game_id: int
    form: Form
    ranked: bool


def replay(before: Mapping[int, Form], finishes: Iterable[Finish]) -> list[FormAfter]:
    """Each person's form after each of these games. `before` lacks those who had not played yet."""
    forms, history = dict(before), []
    for game_id, ranked, people in finishes:
        held = [forms.get(person.player_id, Form()) for person in people]
        if ranked:
            held = _rated(held, [person.place for person in people])
        for person, form in zip(people, held, strict=True):
            streak = form.streak + 1 if person.won else 0
            forms[person.player_id] = Form(form.mu, form.sigma, streak, max(streak, form.best_streak))
            history.append(FormAfter(person.player_id, game_id, forms[person.player_id], ranked))
    return history


def _rated(forms: list[Form], places: list[float]) -> list[Form]:
    teams = _MODEL.rate([[_MODEL.rating(form.mu, form.sigma)] for form in forms], ranks=places)
    return [form._replace(mu=new.mu, sigma=new.sigma) for form, (new,) in zip(forms, teams, strict=True)]
