"""/rules and /help."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from discord import app_commands

from bot.engine.game import Game, Games
from bot.engine.house_rules import HouseRules
from bot.screens.house_rules import differences
from bot.screens.layout import (
    Component,
    Layout,
    Style,
    button,
    dotted,
    option,
    row,
    select,
    small,
    text,
    unboxed,
)
from bot.screens.taps import Tap
from bot.screens.teaching import RulesPage, lesson_of
from bot.screens.wording import Wording
from bot.text.language import COMMAND_NAME, Translator
from bot.text.refusals import any_command


def rules_page(
    words: Wording, games: Games, game: Game[Any, Any], rules: HouseRules, number: int = 0, table_id: int = 0
) -> Layout:
    """Pages count from 0. Past the last, which house rules can take away, it shows the first."""
    t, pages = words.t, rules_pages(words, game, rules)
    number = number if number < len(pages) else 0

    def turn_to(page: int, of: Game[Any, Any] = game) -> Tap:
        return Tap("rules_page", table_id, page, of.name)

    contents = [option(str(at), f"{at + 1}. {page.title}", at == number) for at, page in enumerate(pages)]
    is_last = number == len(pages) - 1
    others = [button(other.title, turn_to(0, other)) for other in games.values() if other is not game]
    title, paragraphs = pages[number]
    return unboxed(
        text(f"## {dotted(game.title, title)}", "\n\n".join(filter(None, paragraphs))),
        select(turn_to(0), contents),
        row(
            None if is_last else button(t("Read on"), turn_to(number + 1), Style.primary),
            button(t("Try a deal"), Tap("learn", table_id, choice=game.name), Style.success),
        ),
        row(*others) if number == 0 else None,
    )


def rules_pages(words: Wording, game: Game[Any, Any], rules: HouseRules) -> list[RulesPage]:
    pages = lesson_of(game).pages(words, rules)
    if house := differences(words.t, rules):
        pages.append(RulesPage(words.t("House rules"), ["\n".join(f"- {rule}" for rule in house)]))
    return pages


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
        text("### Adut"),
        text(how_to_open(t, games)) if openers <= commands.keys() else None,
        text(*(f"{_command(t, name)} – {t(commands[name].description)}" for name in described)),
        text(
            *(
                small(f"{t(heading or '')}: {', '.join(_command(t, name) for name in names)}")
                for heading, names in sorted(groups.items(), key=lambda group: -len(group[1]))
            )
        ),
        *learn_buttons(t, games),
    )


def how_to_open(t: Translator, games: Games) -> str:
    return t(
        "Open a table with {commands}, and play with friends or against the computer.",
        commands=any_command(t, games, "**/{}**"),
    )


def learn_buttons(t: Translator, games: Games) -> list[Component]:
    """Each button starts a game's guided deal."""
    return row(
        *[
            button(t("Learn {game}", game=game.title), Tap("learn", choice=game.name))
            for game in games.values()
        ]
    )


def _command(t: Translator, name: str) -> str:
    """The English name can be typed in every client; the translated one is what its own client lists."""
    translated = t.within(COMMAND_NAME, name)
    return f"**/{name}**" if translated == name else f"**/{name}** ({translated})"
