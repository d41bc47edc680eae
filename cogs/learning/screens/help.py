"""/help: what the games are, the ways into them, and the list of commands."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from discord import app_commands

from bot.engine.game import Game, Games
from bot.screens.game import panel_of
from bot.screens.layout import (
    Component,
    Layout,
    Part,
    Style,
    button,
    divider,
    dotted,
    row,
    small,
    text,
    unboxed,
)
from bot.screens.taps import Tap
from bot.screens.teaching import lesson_of
from bot.text.language import COMMAND_NAME, Translator
from bot.text.refusals import any_command
from cogs import FEATURES


def help_screen(t: Translator, games: Games) -> Layout:
    return unboxed(
        text("### 🃏 Adut"), *introduction(t, games), row(button(t("All commands"), Tap("help_commands")))
    )


def introduction(t: Translator, games: Games) -> list[Part]:
    """Says what the games are and which to try first, with the buttons that lead into them."""
    has_daily = "daily" in FEATURES
    return [
        text(t("I deal trick-taking card games, to play with friends or against the computer.")),
        divider(),
        *(text(_name(t, game), small(panel_of(game).blurb(t))) for game in games.values()),
        divider(),
        text(
            t("New here? Tap **Learn**.") + " " + _advice(t, games),
            small(t("**Daily** is a few deals to play alone, the same for everyone.")) if has_daily else None,
        ),
        row(
            button(t("Learn"), Tap("help_learn"), Style.primary),
            button(t("Play"), Tap("help_play")),
            button(t("Daily"), Tap("daily")) if has_daily else None,
        ),
    ]


def games_to_play(t: Translator, games: Games) -> Layout:
    return unboxed(
        text(t("Which game do you want to play?"), small(_how_to_open(t, games))),
        _game_buttons(games, "open_table"),
    )


def games_to_learn(t: Translator, games: Games) -> Layout:
    return unboxed(
        text(
            t("Which game do you want to learn?") + " " + _advice(t, games),
            small(t("A lesson is a few guided deals. It is private, and takes under four minutes.")),
        ),
        _game_buttons(games, "learn"),
    )


def command_list(
    t: Translator, games: Games, commands: Mapping[str, app_commands.Command[Any, ..., Any]]
) -> Layout:
    """`commands` holds, by name, each one that works where /help was asked for."""
    openers = {game.command.name for game in games.values()}
    groups = defaultdict[str | None, list[str]](list)
    for name, command in commands.items():
        groups[command.extras.get("heading")].append(name)
    described = sorted({*groups.pop(None, ())} - openers)
    return unboxed(
        text("### " + t("All commands")),
        text(_how_to_open(t, games)) if openers <= commands.keys() else None,
        text(*(f"{_command(t, name)} – {t(commands[name].description)}" for name in described)),
        text(
            *(
                small(f"{t(heading or '')}: {', '.join(_command(t, name) for name in names)}")
                for heading, names in sorted(groups.items(), key=lambda group: -len(group[1]))
            )
        ),
    )


def _name(t: Translator, game: Game[Any, Any]) -> str:
    players = t("{fewest} to {most} players", fewest=game.players[0], most=game.players[-1])
    return dotted(f"**{game.title}**", players, f"/{game.command.name}")


def _advice(t: Translator, games: Games) -> str:
    simplest = max(games.values(), key=lambda game: lesson_of(game).is_simplest)
    return t("Start with {game}, the simplest.", game=simplest.title)


def _how_to_open(t: Translator, games: Games) -> str:
    return t(
        "Open a table with {commands}, and play with friends or against the computer.",
        commands=any_command(t, games, "**/{}**"),
    )


def _game_buttons(games: Games, action: str) -> list[Component]:
    return row(*(button(game.title, Tap(action, choice=game.name), Style.primary) for game in games.values()))


def _command(t: Translator, name: str) -> str:
    """The English name can be typed in every client; the translated one is what its own client lists."""
    translated = t.within(COMMAND_NAME, name)
    return f"**/{name}**" if translated == name else f"**/{name}** ({translated})"
