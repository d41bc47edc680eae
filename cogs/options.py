"""Slash-command options whose choices come from a game's rules model."""

from enum import StrEnum
from typing import Any, TypeVar

from discord.app_commands import Choice, locale_str

from bot.delivery.request import Request
from bot.games.game import Game
from bot.games.registry import GAMES
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.ui.lobby import CLOCKS

EnumT = TypeVar("EnumT", bound=StrEnum)

GAME_CHOICES = [Choice(name=game.title, value=name) for name, game in GAMES.items()]
CLOCK_CHOICES = [Choice(name=label, value=clock.value) for clock, label in CLOCKS.items()]


def preset_choices(game: Game[Any, Any]) -> list[Choice[str]]:
    return [Choice(name=preset.label, value=key) for key, preset in game.presets.items()]


def rule_choices(game: Game[Any, Any], key: str) -> list[Choice[str]]:
    return [
        Choice(
            name=locale_str(label.format(number=value), template=label, values={"number": value}),
            value=str(value),
        )
        for value, label in game.rules_model.choices()[key].labels.items()
    ]


def one_of(kind: type[EnumT], value: str) -> EnumT:
    try:
        return kind(value)
    except ValueError:
        raise Refusal(N_("That is not one of the choices.")) from None


def selection(request: Request) -> str:
    return next(iter(request.selected), "")
