"""/me: a person's own settings and data."""

from bot.preferences import HandBy, Preferences
from bot.text.language import LANGUAGES, Translator
from bot.ui.layout import Layout, Option, Style, button, card, divider, download, row, select, small, text
from bot.ui.menus import preference_buttons
from bot.ui.taps import Tap

AUTOMATIC = "auto"


def settings(t: Translator, preferences: Preferences) -> Layout:
    by_dm = preferences.hand_by is HandBy.DM
    languages = {AUTOMATIC: t("Same language as my Discord"), **LANGUAGES}
    chosen = preferences.language or AUTOMATIC
    return card(
        text(
            "### " + t("Your settings"),
            t("Your hand comes by DM.") if by_dm else t("Your hand shows in the channel, just to you."),
            t("You are pinged when a game waits for you.")
            if preferences.pings
            else t("You are never pinged."),
        ),
        preference_buttons(t, preferences),
        select(Tap("my_language"), (Option(code, name, code == chosen) for code, name in languages.items())),
        divider(),
        text(small(t("Adut keeps your name, these settings and the games you played."))),
        row(
            button(t("Export my data"), Tap("export_me")),
            button(t("Delete my data"), Tap("delete_me"), Style.DANGER),
        ),
    )


def export(t: Translator, filename: str, data: bytes) -> Layout:
    words = t("Here is what Adut keeps about you. The cards and moves of each game are in /history.")
    return card(text(words), download(filename))._replace(files=((filename, data),))


def deletion_warning(t: Translator) -> Layout:
    return card(
        text(
            "### " + t("Delete your data?"),
            t("Your name, settings and statistics go, in every server, and you leave any open table."),
            t("Games you played keep a seat with no name, so other people's standings stay as they are."),
            small(t("This cannot be undone. Messages already posted in Discord stay there.")),
        ),
        row(
            button(t("Delete for good"), Tap("erase_me"), Style.DANGER),
            button(t("Keep my data"), Tap("keep_me")),
        ),
    )
