"""What the bot says on joining a server."""

from bot.engine.game import Games
from bot.screens.layout import Layout, small, text, unboxed
from bot.text.language import Translator
from cogs.learning.screens.help import introduction


def hello(t: Translator, games: Games) -> Layout:
    return unboxed(
        text("### 🃏 " + t("Hello! I am Adut.")),
        *introduction(t, games),
        text(
            small(t("Nothing needs setting up. Whoever manages the server finds the options in **/setup**."))
        ),
    )
