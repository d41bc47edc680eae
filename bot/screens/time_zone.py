"""Asking for a time zone, a person's or a server's."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from discord import ui

from bot.screens.layout import Layout, Style, button, option, row, select, small, text, unboxed
from bot.screens.taps import Tap
from bot.text.dates import day_and_month, time_of_day
from bot.text.language import Translator
from bot.text.zones import city_of, is_fixed

ANSWER = "answer"
"""With this choice, a tap brings what was typed or picked. Without it, it opens the form."""
_LONGEST_TEXT = 80


def zone_form(t: Translator, action: str, if_empty: str | None) -> ui.Modal:
    """`if_empty` says what an empty answer means. Without it, one is not allowed."""
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="zone",
        placeholder=t("For example: Hungary"),
        max_length=_LONGEST_TEXT,
        required=if_empty is None,
    )
    form = ui.Modal(title=t("Time zone"), custom_id=str(Tap(action, choice=ANSWER)))
    return form.add_item(ui.Label(text=t("Country or city"), description=if_empty, component=field))


def which_zone(t: Translator, action: str, back: Tap, zones: Sequence[str], now: datetime) -> Layout:
    """Offers the zones that may be meant, each by the time that it is there."""
    advice = t(
        "I do not know that place. Type the name of your country, or an offset such as {example}.",
        example="`UTC+1`",
    )
    times = {zone: now.astimezone(ZoneInfo(zone)) for zone in zones}
    options = [
        option(zone, f"{time_of_day(t, times[zone])} · {city_of(zone)}")
        for zone in sorted(zones, key=lambda zone: times[zone].replace(tzinfo=None))
    ]
    return unboxed(
        text("### " + t("Time zone"), t("Which of these do you mean?") if zones else advice),
        select(Tap(action, choice=ANSWER), options, t("Time now, and city")) if zones else None,
        row(button(t("Back"), back), button(t("Type again"), Tap(action), Style.primary)),
    )


def zone_is_set(t: Translator, zone: str, now: datetime) -> str:
    local = now.astimezone(ZoneInfo(zone))
    done = "✅ " + t(
        "The time zone is set. Local time now: {time}",
        time=f"**{time_of_day(t, local)}**, {day_and_month(t, local)}",
    )
    caveat = t("An offset does not follow summer time. If your clocks change, name a city instead.")
    return f"{done}\n{small(caveat)}" if is_fixed(zone) else done
