"""/me: a person's own settings and data."""

from collections.abc import Sequence

from bot.hooks import OwnSetting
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
from bot.text.zones import zone_label


def settings(
    t: Translator,
    preferences: Preferences,
    zone: str | None = None,
    others: Sequence[OwnSetting] = (),
    note: str | None = None,
) -> Layout:
    """`zone` is the one that holds for them, whoever chose it."""
    by_dm = preferences.hand_by is HandBy.DM
    languages = {AUTOMATIC: t("My Discord's language"), **LANGUAGES}
    chosen = preferences.language or AUTOMATIC
    return unboxed(
        text("### " + t("Your settings"), note),
        select(Tap("my_language"), (option(code, name, code == chosen) for code, name in languages.items())),
        text(
            _zone_line(t, zone, is_own=preferences.time_zone is not None), *(other.line for other in others)
        ),
        row(button(t("Time zone"), Tap("my_zone")), *(other.button for other in others)),
        text(
            t("Your hand comes by DM.") if by_dm else t("Your hand shows in the channel, just to you."),
            t("You are pinged when a game waits for you.")
            if preferences.pings
            else t("You are never pinged."),
        ),
        *preference_controls(t, preferences),
        divider(),
        text(small(t("Adut keeps your name, these settings and the games you played."))),
        row(
            button(t("Export my data"), Tap("export_me")),
            button(t("Delete my data"), Tap("delete_me"), Style.danger),
        ),
    )


def _zone_line(t: Translator, zone: str | None, is_own: bool) -> str:
    if zone is None:
        return t("Set your time zone, and slow games will not ring at night.")
    shown = f"`{zone_label(zone)}`"
    if is_own:
        return t("Time zone: {zone}", zone=shown)
    return t("Time zone: {zone}, from the server where you last played", zone=shown)
