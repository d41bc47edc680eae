"""The reminder of the daily, and its page of /setup."""

from collections.abc import Sequence
from datetime import time

from bot.engine.game import Games
from bot.screens.layout import Layout, card, channel_select, row, small, text
from bot.screens.rankings import shown_name
from bot.screens.setup_pages import CHANNELS_FOR_POSTS, back_to_setup, cannot_post, hour_menu, on_off_switch
from bot.screens.taps import Tap
from bot.screens.wording import change_in_words
from bot.text.dates import time_of_day
from bot.text.language import N_, Translator
from bot.text.zones import zone_label
from cogs.daily.model.boards import Best, Day, Reminder
from cogs.daily.screens.boards import day_words
from cogs.daily.screens.taps import play_button

_MOST_NAMED = 2


def reminder_post(t: Translator, games: Games, today: Day, closed: Day, best: Sequence[Best]) -> Layout:
    """The reminder is a classic message, so that a phone's notification has its text."""
    lines = ["🃏 " + t("The daily deals are ready: {day}", day=day_words(t, today.number))]
    if best:
        lines += ["-# " + t("The winners of {day}", day=day_words(t, closed.number))]
        lines += [_winners(t, one) for one in best]
    return Layout([play_button(t, game) for game in games.values()], content="\n".join(lines))


def reminder_page(t: Translator, reminder: Reminder, zone: str, lacking: Sequence[str] | None) -> Layout:
    """`lacking` has the permissions that are missing in its channel, and is None if that is gone."""
    channel_id = reminder.channel_id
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
            CHANNELS_FOR_POSTS,
            most=1,
        ),
        hour_menu(t, Tap("daily_reminder", choice="hour"), N_("Every day at {time}"), reminder.hour),
        row(back_to_setup(t), on_off_switch(t, Tap("daily_reminder"), bool(channel_id))),
    )


def _state(t: Translator, reminder: Reminder, zone: str, lacking: Sequence[str] | None) -> str:
    if reminder.channel_id is None:
        return t("The daily reminder is off.")
    if lacking is None:
        return "⚠️ " + t("That channel is no longer in this server. Pick another.")
    channel, at = f"<#{reminder.channel_id}>", time_of_day(t, time(reminder.hour))
    if lacking:
        return cannot_post(t, reminder.channel_id, lacking)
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
    return f"🥇 {best.game.title}: {t.listing(names)} · {change_in_words(t, int(first[0].score))}"
