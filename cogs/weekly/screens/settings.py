"""The weekly post's page of /setup."""

from collections.abc import Sequence

from bot.preferences import FIRST_WEEKLY_HOUR, ServerSettings
from bot.screens.layout import Layout, Style, button, card, channel_select, row, text
from bot.screens.setup_pages import CHANNELS_FOR_POSTS, back_to_setup, cannot_post, hour_menu, on_off_switch
from bot.screens.taps import Tap
from bot.text.language import N_, Translator
from cogs.weekly.screens.post import schedule


def state(t: Translator, settings: ServerSettings) -> str:
    return schedule(t, settings) if settings.weekly_post else t("The weekly post is off.")


def blockage(t: Translator, blocked_in: int | None) -> str | None:
    if blocked_in is None:
        return None
    return "⚠️ " + t(
        "The weekly post could not go to {channel}, which is gone or closed to me. "
        "Under Weekly post, pick another channel or try again.",
        channel=f"<#{blocked_in}>",
    )


def weekly_page(
    t: Translator, settings: ServerSettings, lacking: Sequence[str] | None, blocked_in: int | None
) -> Layout:
    """`lacking` names the permissions that are missing in the chosen channel."""
    channel_id = settings.weekly_channel
    warning = cannot_post(t, channel_id, lacking) if channel_id and lacking else blockage(t, blocked_in)
    return card(
        text("### " + t("Weekly post"), state(t, settings), warning),
        channel_select(
            Tap("setup_post_channel"),
            [channel_id] if channel_id else [],
            t("The busiest channel"),
            CHANNELS_FOR_POSTS,
            most=1,
        ),
        hour_menu(
            t, Tap("setup_post_hour"), N_("Mondays at {time}"), settings.weekly_hour, FIRST_WEEKLY_HOUR
        ),
        row(
            back_to_setup(t),
            button(t("Preview"), Tap("setup_preview")),
            on_off_switch(t, Tap("setup_post_switch"), settings.weekly_post),
        ),
        row(button(t("Try again"), Tap("setup_post_retry"), Style.primary)) if blocked_in else None,
    )
