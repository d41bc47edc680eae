"""What the features' pages of /setup have in common."""

from collections.abc import Iterable
from datetime import time

from discord import ChannelType

from bot.screens.layout import Component, Style, button, option, select
from bot.screens.taps import Tap
from bot.text.dates import time_of_day
from bot.text.language import Translator

HOURS = range(24)
CHANNELS_FOR_POSTS = [ChannelType.text, ChannelType.news]


def back_to_setup(t: Translator) -> Component:
    return button(t("Back"), Tap("setup"))


def hour_menu(t: Translator, tap: Tap, label: str, chosen: int, first: int = 0) -> Component:
    """The label holds {time}."""
    return select(
        tap,
        (
            option(str(hour), t(label, time=time_of_day(t, time(hour))), hour == chosen)
            for hour in HOURS[first:]
        ),
    )


def on_off_switch(t: Translator, tap: Tap, is_on: bool) -> Component:
    if is_on:
        return button(t("Turn off"), tap._replace(choice="off"), Style.danger)
    return button(t("Turn on"), tap._replace(choice="on"), Style.success)


def permission_names(t: Translator, names: Iterable[str]) -> str:
    return ", ".join(f"**{t(name)}**" for name in names)


def cannot_post(t: Translator, channel_id: int, lacking: Iterable[str]) -> str:
    return "⚠️ " + t(
        "I cannot post in {channel}. Pick another channel, or allow me this there: {names}",
        channel=f"<#{channel_id}>",
        names=permission_names(t, lacking),
    )
