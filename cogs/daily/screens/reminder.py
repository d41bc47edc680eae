"""The reminder of the daily, and its page of /setup."""

from collections.abc import Sequence
from datetime import time

from discord import ChannelType

from bot.engine.game import Games
from bot.screens.layout import Layout, Style, button, card, channel_select, option, row, select, small, text
from bot.screens.taps import Tap
from bot.text.dates import time_of_day
from bot.text.language import Translator
from bot.text.numbers import signed
from bot.text.zones import zone_label
from cogs.daily.model.boards import Best, Day, Reminder
from cogs.daily.screens.boards import day_words
from cogs.daily.screens.taps import play_button
from cogs.league.screens.words import shown_name
from cogs.setup.screens.menu import HOURS, back

_MOST_NAMED = 2


def reminder_post(t: Translator, games: Games, today: Day, yesterday: Sequence[Best]) -> Layout:
    """A classic message, so that a phone's notification has its text."""
    lines = ["🃏 " + t("The daily deals are ready: {day}", day=day_words(t, today.number))]
    if yesterday:
        lines += ["-# " + t("Yesterday's best"), *(_winners(t, best) for best in yesterday)]
    return Layout([play_button(t, game) for game in games.values()], content="\n".join(lines))


def reminder_page(t: Translator, reminder: Reminder, zone: str, lacking: Sequence[str] | None) -> Layout:
    """`lacking` has the permissions that are missing in its channel, and is None if that is gone."""
    channel_id = reminder.channel_id
    hours = (
        option(str(hour), t("Every day at {time}", time=time_of_day(t, time(hour))), hour == reminder.hour)
        for hour in HOURS
    )
    return card(
        text(
            "### " + t("Daily reminder"),
            _state(t, reminder, zone, lacking),
            small(t("One message a day, with a button for each game's daily. It pings nobody.")),
        ),
        channel_select(
            Tap("daily_reminder", choice="channel"),
            [channel_id] if channel_id and lacking is not None else [],
            t("Pick a channel"),
            [ChannelType.text, ChannelType.news],
            most=1,
        ),
        select(Tap("daily_reminder", choice="hour"), hours),
        row(
            back(t),
            button(t("Turn off"), Tap("daily_reminder", choice="off"), Style.danger)
            if channel_id
            else button(t("Turn on"), Tap("daily_reminder", choice="on"), Style.success),
        ),
    )


def _state(t: Translator, reminder: Reminder, zone: str, lacking: Sequence[str] | None) -> str:
    if reminder.channel_id is None:
        return t("The daily reminder is off.")
    if lacking is None:
        return "⚠️ " + t("That channel is no longer in this server. Pick another.")
    channel, at = f"<#{reminder.channel_id}>", time_of_day(t, time(reminder.hour))
    if lacking:
        return "⚠️ " + t(
            "I cannot post in {channel}. Pick another channel, or allow me this there: {names}",
            channel=channel,
            names=", ".join(f"**{t(name)}**" for name in lacking),
        )
    return t(
        "It is posted in {channel} at {time} ({zone}).",
        channel=channel,
        time=at,
        zone=f"`{zone_label(zone)}`",
    )


def _winners(t: Translator, best: Best) -> str:
    first = [one for one in best.ranking.rows if one.place == 1]
    names = [shown_name(t, one.name) for one in first[:_MOST_NAMED]]
    if len(first) > _MOST_NAMED:
        names.append(t.within("after a list of names", "others"))
    return f"🥇 {best.game.title}: {t.listing(names)} `{signed(int(first[0].score))}`"
