"""What people choose in commands' options and in menus. A game's command is built from its rules model."""

import inspect
from collections.abc import Callable, Coroutine
from enum import StrEnum
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str

from bot.commands.handlers import NO_CHOICE
from bot.delivery.request import Request
from bot.engine.game import Game, Games
from bot.engine.house_rules import CommandOption, RuleValue
from bot.screens.lobby import CLOCKS
from bot.screens.setup_pages import HOURS
from bot.text.language import N_, Translator
from bot.text.refusals import Refusal

EnumT = TypeVar("EnumT", bound=StrEnum)
Command = app_commands.Command[Any, ..., None]

_PRESET = CommandOption("preset", N_("A ready-made set of rules"))
_CLOCK = CommandOption("clock", N_("How long a turn may take"))
_INVITE = CommandOption("invite", N_("Someone to ping, once"))
_THREAD = CommandOption("thread", N_("Play in a new thread"))


def offer_games(command: Command, games: Games) -> None:
    app_commands.choices(
        game=[Choice(name=locale_str(game.title), value=name) for name, game in games.items()]
    )(command)


def game_command(
    game: Game[Any, Any], run: Callable[[discord.Interaction, dict[str, Any]], Coroutine[Any, Any, None]]
) -> Command:
    """Builds a game's slash command, which calls `run` with the options that were given."""
    types: dict[CommandOption, object] = {_PRESET: str}
    choices = {
        _PRESET.name: [Choice(name=preset.label, value=key) for key, preset in game.presets.items()],
        _CLOCK.name: [Choice(name=label, value=clock.value) for clock, label in CLOCKS.items()],
    }
    for option in game.options:
        labels = game.rules_model.choices()[option.name].labels
        if numbers := [value for value in labels if isinstance(value, int)]:
            types[option] = app_commands.Range[int, min(numbers), max(numbers)]
        else:
            types[option], choices[option.name] = str, [_choice(*labelled) for labelled in labels.items()]
    types |= {_CLOCK: str, _INVITE: discord.User, _THREAD: bool}

    async def callback(interaction: discord.Interaction, **options: Any) -> None:
        await run(interaction, {name: value for name, value in options.items() if value is not None})

    # discord.py reads a command's options from its function's signature.
    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        inspect.Parameter(one.name, keyword, default=None, annotation=kind) for one, kind in types.items()
    ]
    callback.__signature__ = inspect.Signature([inspect.Parameter("interaction", keyword), *parameters])  # type: ignore[attr-defined]
    for decorate in (app_commands.describe(**dict(list(types))), app_commands.choices(**choices)):
        decorate(callback)
    return app_commands.Command(**game.command._asdict(), callback=callback)


def _choice(value: RuleValue, label: str) -> Choice[str]:
    name = locale_str(label.format(number=value), template=label, values={"number": value})
    return Choice(name=name, value=str(value))


def preset_suggestions(t: Translator, game: Game[Any, Any] | None, typed: str) -> list[Choice[str]]:
    """A command that takes any game cannot list its presets as choices, so it suggests them."""
    labels = {key: t(preset.label) for key, preset in game.presets.items()} if game else {}
    return [Choice(name=name, value=key) for key, name in labels.items() if typed.lower() in name.lower()]


def preset_named(t: Translator, game: Game[Any, Any], typed: str | None) -> str | None:
    if typed is None:
        return None
    for key, preset in game.presets.items():
        if typed.strip().lower() in (key, preset.label.lower(), t(preset.label).lower()):
            return key
    names = t.alternatives(t(preset.label) for preset in game.presets.values())
    raise Refusal(N_("{game} has no such rules. Choose {names}."), game=game.title, names=names)


def one_of(kind: type[EnumT], value: str) -> EnumT:
    try:
        return kind(value)
    except ValueError:
        raise Refusal(NO_CHOICE) from None


def selected_ids(request: Request) -> list[int]:
    if not all(value.isdecimal() for value in request.selected):
        raise Refusal(NO_CHOICE)
    return [int(value) for value in request.selected]


def selected_hour(request: Request) -> int:
    if request.selection not in map(str, HOURS):
        raise Refusal(NO_CHOICE)
    return int(request.selection)
