"""The daily's buttons. They have the day in place of a table's id, and the game before their choice."""

from typing import Any

from bot.engine.game import Game
from bot.screens.layout import Component, Style, button
from bot.screens.taps import Tap
from bot.text.language import Translator
from cogs.daily.model.attempt import Daily


def tap_for(daily: Daily, action: str, number: int = 0, choice: str = "") -> Tap:
    return Tap(action, daily.day, number, f"{daily.game.name}/{choice}")


def game_and_choice(tap: Tap) -> tuple[str, str]:
    game, _, choice = tap.choice.partition("/")
    return game, choice


def title(t: Translator, game: Game[Any, Any]) -> str:
    return t("Daily {game}", game=game.title)


def play_button(t: Translator, game: Game[Any, Any], label: str = "") -> Component:
    """It opens the daily of the day on which it is tapped."""
    return button(label or title(t, game), Tap("daily", choice=game.name), Style.primary)


def board_tap(game: str) -> Tap:
    return Tap("daily_board", choice=f"{game}/day")
