"""What a newcomer is told before their first daily."""

from typing import Any

from bot.engine.daily import goal_of
from bot.engine.game import Game, Games
from bot.screens.layout import Component, Layout, button, divider, row, small, text, unboxed
from bot.screens.taps import Tap
from bot.text.language import Translator
from cogs.daily.screens.taps import play_button


def welcome(t: Translator, games: Games) -> Layout:
    return unboxed(
        text(
            "### " + t("Pick today's game"),
            t("A good score beats **par**: what the strong computer scores with your cards."),
            small(t("Everyone gets the same few deals, and one attempt a day at each game.")),
        ),
        divider(),
        *(
            part
            for game in games.values()
            for part in (
                text(f"**{game.title}:** {t(goal_of(game))}"),
                row(play_button(t, game, t.within("a daily", "Play")), lesson_button(t, game)),
            )
        ),
    )


def lesson_button(t: Translator, game: Game[Any, Any]) -> Component:
    return button(t("Learn first"), Tap("learn", choice=game.name))
