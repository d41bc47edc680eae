"""/rules and /help."""

import re
from typing import Any

from bot.games.game import Game
from bot.games.house_rules import HouseRules
from bot.games.registry import GAMES
from bot.text.language import COMMAND_NAME, N_, Translator
from bot.ui.games import LAYOUTS
from bot.ui.house_rules import differences
from bot.ui.layout import Layout, button, card, row, text
from bot.ui.pen import Pen
from bot.ui.sections import divided
from bot.ui.taps import Tap

_CHAPTER = re.compile(r"\n(?=### )")
_COMMANDS = {
    N_("Play"): {
        "raub": N_("Open a table of Raub, for two to four players"),
        "rikiki": N_("Open a table of Rikiki, for three to seven players"),
        "rules": N_("Learn a game in a minute"),
    },
    N_("At the table"): {
        "hand": N_("Show your hand, just to you"),
        "scores": N_("Show the score sheet"),
        "pause": N_("Pause the game, as its host"),
        "resume": N_("Resume a paused game"),
        "leave": N_("Leave the table; a stand-in takes your seat"),
        "end": N_("Vote to end the game, or end it as a moderator"),
    },
    N_("League"): {
        "leaderboard": N_("Show this server's standings"),
        "stats": N_("Show a player's statistics"),
        "history": N_("Look back at your games"),
    },
    N_("Settings"): {
        "me": N_("Your language, pings, hands by DM and data"),
        "setup": N_("Set Adut up for this server"),
        "help": N_("List everything Adut does"),
    },
}
DESCRIPTIONS = {name: about for group in _COMMANDS.values() for name, about in group.items()}


def lesson(pen: Pen, game: Game[Any, Any], rules: HouseRules, table_id: int = 0) -> Layout:
    t = pen.t
    house = differences(t, rules)
    return card(
        *divided(
            *map(text, _CHAPTER.split(f"## {game.title}\n{LAYOUTS[game.name].lesson(pen, rules)}")),
            text("### " + t("House rules"), *(f"- {rule}" for rule in house)) if house else None,
        ),
        row(*(_learn(t, other, table_id) for other in GAMES.values() if other is not game)),
    )


def command_list(t: Translator) -> Layout:
    return card(
        *divided(
            text(
                "## Adut",
                t("Raub and Rikiki, with friends or against the computer. Open a table and tap to play."),
            ),
            *(
                text(
                    f"### {t(heading)}",
                    *(f"{_command(t, name)} – {t(about)}" for name, about in commands.items()),
                )
                for heading, commands in _COMMANDS.items()
            ),
        ),
        row(*(_learn(t, game, 0) for game in GAMES.values())),
    )


def _command(t: Translator, name: str) -> str:
    """The English name can be typed in every client; the translated one is what its own client lists."""
    translated = t.within(COMMAND_NAME, name)
    return f"**/{name}**" if translated == name else f"**/{name}** ({translated})"


def _learn(t: Translator, game: Game[Any, Any], table_id: int) -> dict[str, Any]:
    return button(t("Learn {game}", game=game.title), Tap("lesson", table_id, choice=game.name))
