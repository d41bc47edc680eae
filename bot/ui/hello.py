"""What the bot says on joining a server."""

from bot.text.language import Translator
from bot.ui.layout import Layout, card, small, text


def hello(t: Translator) -> Layout:
    return card(
        text(
            "### 🃏 " + t("Hello! I deal Raub and Rikiki."),
            t("Open a table with **/raub** or **/rikiki**, and play with friends or against the computer."),
            small(t("Nothing needs setting up. Whoever manages the server finds the options in **/setup**.")),
        )
    )
