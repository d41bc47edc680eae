"""The pages of /me that export and delete a person's data. They must agree with docs/privacy.md."""

from bot.screens.layout import Layout, Style, button, card, download, row, small, text
from bot.screens.taps import Tap
from bot.text.language import Translator


def export(t: Translator, filename: str, data: bytes) -> Layout:
    words = t("Here is what Adut keeps about you. The cards and moves of each game are in /history.")
    return card(text(words), download(filename))._replace(files=((filename, data),))


def deletion_warning(t: Translator) -> Layout:
    return card(
        text(
            "### " + t("Delete your data?"),
            "- "
            + t(
                "Your name, Discord id and settings are erased in every server, and so are your games in DMs."
            ),
            "- " + t("You leave any open table."),
            "- "
            + t(
                "Your results, ratings and titles in servers stay, as “Former player”, so that other "
                "people's standings do not change. You cannot claim them back."
            ),
            small(t("This cannot be undone. Messages already posted in Discord stay there.")),
        ),
        row(
            button(t("Delete for good"), Tap("erase_me"), Style.danger),
            button(t("Keep my data"), Tap("keep_me")),
        ),
    )
