"""/rules and /help."""

from collections.abc import Mapping
from typing import Any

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
from bot.screens.teaching import Page, lesson_of
from bot.screens.wording import Wording
from bot.text.language import COMMAND_NAME, N_, Translator
from bot.text.refusals import any_command

DESCRIPTIONS = {
    "daily": N_("Play today's deals, the same for everyone"),
    "games": N_("List your tables, those that wait for you first"),
    "rules": N_("Learn a game in a minute"),
    "hand": N_("Show your hand, just to you"),
    "scores": N_("Show the score sheet"),
    "pause": N_("Pause the game, as its host"),
    "resume": N_("Resume a paused game"),
    "leave": N_("Leave the table; a stand-in takes your seat"),
    "end": N_("Vote to end the game, or end it as a moderator"),
    "leaderboard": N_("Show this server's standings"),
    "stats": N_("Show a player's statistics"),
    "history": N_("Look back at your games"),
    "me": N_("Your language, pings, hands by DM and data"),
    "setup": N_("Set Adut up for this server"),
    "help": N_("List everything Adut does"),
}
# To stay short, /help only names these. Any other command gets a line, with its description.
_ONLY_NAMED = {
    N_("At the table"): ("hand", "scores", "pause", "resume", "leave", "end"),
    N_("Results"): ("leaderboard", "stats", "history"),
    N_("More"): ("me", "setup", "help"),
}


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


def rules_pages(words: Wording, game: Game[Any, Any], rules: HouseRules) -> list[Page]:
    pages = lesson_of(game).pages(words, rules)
    if house := differences(words.t, rules):
        pages.append(Page(words.t("House rules"), ["\n".join(f"- {rule}" for rule in house)]))
    return pages


def command_list(t: Translator, games: Games, commands: Mapping[str, str]) -> Layout:
    """`commands` holds the description of each one that works where /help was asked for."""
    openers = {game.command.name for game in games.values()}
    named = {name for names in _ONLY_NAMED.values() for name in names}
    described = sorted(commands.keys() - openers - named)
    groups = {
        heading: ", ".join(_command(t, name) for name in names if name in commands)
        for heading, names in _ONLY_NAMED.items()
    }
    return unboxed(
        text("### Adut"),
        text(how_to_open(t, games)) if openers <= commands.keys() else None,
        text(*(f"{_command(t, name)} – {t(commands[name])}" for name in described)),
        text(*(small(f"{t(heading)}: {names}") for heading, names in groups.items() if names)),
        *learn_buttons(t, games),
    )


def how_to_open(t: Translator, games: Games) -> str:
    return t(
        "Open a table with {commands}, and play with friends or against the computer.",
        commands=any_command(t, games, "**/{}**"),
    )


def learn_buttons(t: Translator, games: Games) -> list[Component]:
    """Each starts a game's guided deal."""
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
