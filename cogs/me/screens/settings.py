"""/me: a person's own settings and data."""

from bot.preferences import HandBy, Preferences
from bot.screens.layout import (
    Layout,
    Style,
    button,
    divider,
    option,
    row,
    select,
    small,
    text,
    unboxed,
)
from bot.screens.menus import AUTOMATIC, preference_controls
from bot.screens.taps import Tap
from bot.text.language import LANGUAGES, Translator


def settings(t: Translator, preferences: Preferences) -> Layout:
    by_dm = preferences.hand_by is HandBy.DM
    languages = {AUTOMATIC: t("Same language as my Discord"), **LANGUAGES}
    chosen = preferences.language or AUTOMATIC
    return unboxed(
        text(
            "### " + t("Your settings"),
            t("Your hand comes by DM.") if by_dm else t("Your hand shows in the channel, just to you."),
            t("You are pinged when a game waits for you.")
            if preferences.pings
            else t("You are never pinged."),
        ),
        *preference_controls(t, preferences),
        select(Tap("my_language"), (option(code, name, code == chosen) for code, name in languages.items())),
        divider(),
        text(small(t("Adut keeps your name, these settings and the games you played."))),
        row(
            button(t("Export my data"), Tap("export_me")),
            button(t("Delete my data"), Tap("delete_me"), Style.danger),
        ),
    )
