"""What the bot says on joining a server."""

from bot.engine.game import Games
from bot.screens.layout import Layout, card, small, text
from bot.text.language import Translator
from cogs.learning.screens.guide import how_to_open, learn_buttons


def hello(t: Translator, games: Games) -> Layout:
    titles = t.listing(game.title for game in games.values())
    return card(
        text(
            "### 🃏 " + t("Hello! I deal {games}.", games=titles),
            how_to_open(t, games),
            small(t("Nothing needs setting up. Whoever manages the server finds the options in **/setup**.")),
        ),
        *learn_buttons(t, games),
    )
