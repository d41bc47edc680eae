"""/setup."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, time
from typing import Any, NamedTuple

from discord import ChannelType

from bot.engine.game import Game, Games
from bot.engine.house_rules import HouseRules
from bot.preferences import ServerSettings
from bot.screens import house_rules
from bot.screens.layout import (
    OPTIONS_A_SELECT,
    Component,
    Layout,
    Style,
    button,
    card,
    channel_select,
    divider,
    option,
    row,
    select,
    small,
    text,
)
from bot.screens.taps import Tap
from bot.text.dates import day_and_month, time_of_day
from bot.text.language import LANGUAGES, Translator
from bot.text.zones import is_fixed, zone_label
from cogs.me.screens.settings import AUTOMATIC
from cogs.weekly.screens import schedule

HOURS = range(24)
_FOR_POSTS = [ChannelType.text, ChannelType.news]
_FOR_TABLES = [*_FOR_POSTS, ChannelType.voice, ChannelType.forum]
_FINDINGS_SHOWN = 8


class Check(NamedTuple):
    lacking: Mapping[int, Sequence[str]]
    """For each channel that was checked, the names of the permissions that are missing there."""
    lacking_for_post: Sequence[str]
    """In the channel that was chosen for the weekly post."""
    post_blocked_in: int | None


def overview(
    t: Translator, games: Games, settings: ServerSettings, check: Check, note: str | None = None
) -> Layout:
    languages = {AUTOMATIC: t("The host's language"), **LANGUAGES}
    chosen = settings.language or AUTOMATIC
    return card(
        text(
            "### " + t("Adut in this server"),
            note and f"✅ {note}",
            _post_state(t, settings),
            small(
                t(
                    "The time zone is {zone}. To change it, use the {option} option of /setup.",
                    zone=f"`{zone_label(settings.time_zone)}`",
                    option="`timezone`",
                )
            ),
        ),
        text(*_findings(t, check), _blockage(t, check)),
        divider(),
        text(t("Channels where games may be played:")),
        channel_select(
            Tap("setup_channels"), settings.allowed_channels, t("Any channel"), _FOR_TABLES, OPTIONS_A_SELECT
        ),
        text(t("Language of tables and of the weekly post:")),
        select(
            Tap("setup_language"), (option(code, name, code == chosen) for code, name in languages.items())
        ),
        row(button(t("Weekly post"), Tap("setup_weekly")), button(t("Void a game"), Tap("setup_games"))),
        row(button(t("Daily reminder"), Tap("daily_reminder"))),
        row(button(t("Download results"), Tap("setup_results"))),
        *row(
            *[
                button(t("{game} rules", game=game.title), Tap("setup_rules", choice=name))
                for name, game in games.items()
            ]
        ),
        row(button(t("Allow every channel"), Tap("setup_channels", choice="all")))
        if settings.allowed_channels
        else None,
    )


def weekly_page(t: Translator, settings: ServerSettings, check: Check) -> Layout:
    is_on, channel_id = settings.weekly_post, settings.weekly_channel
    hours = (
        option(
            str(hour), t("Mondays at {time}", time=time_of_day(t, time(hour))), hour == settings.weekly_hour
        )
        for hour in HOURS
    )
    return card(
        text("### " + t("Weekly post"), _post_state(t, settings), _post_warning(t, settings, check)),
        channel_select(
            Tap("setup_post_channel"),
            [channel_id] if channel_id else [],
            t("The busiest channel"),
            _FOR_POSTS,
            most=1,
        ),
        select(Tap("setup_post_hour"), hours),
        row(
            back(t),
            button(t("Preview"), Tap("setup_preview")),
            button(t("Turn off"), Tap("setup_post_switch", choice="off"), Style.danger)
            if is_on
            else button(t("Turn on"), Tap("setup_post_switch", choice="on"), Style.success),
        ),
        row(button(t("Try again"), Tap("setup_post_retry"), Style.primary))
        if check.post_blocked_in
        else None,
    )


def rules_page(t: Translator, game: Game[Any, Any], rules: HouseRules) -> Layout:
    return card(
        text(
            "### " + t("{game} rules", game=game.title),
            small(t("New tables in this server start with these. A host can still change them.")),
        ),
        *house_rules.controls(t, game, rules, lambda name: Tap("setup_rules", choice=f"{game.name}/{name}")),
        row(back(t)),
    )


def zone_is_set(t: Translator, settings: ServerSettings, now: datetime) -> str:
    local = now.astimezone(settings.zone)
    done = t(
        "The time zone is set. Local time now: {time}",
        time=f"**{time_of_day(t, local)}**, {day_and_month(t, local)}",
    )
    caveat = t("An offset does not follow summer time. If your clocks change, name a city instead.")
    return f"{done}\n{small(caveat)}" if is_fixed(settings.time_zone) else done


def back(t: Translator) -> Component:
    return button(t("Back"), Tap("setup"))


def _post_state(t: Translator, settings: ServerSettings) -> str:
    return schedule(t, settings) if settings.weekly_post else t("The weekly post is off.")


def _post_warning(t: Translator, settings: ServerSettings, check: Check) -> str | None:
    if not (settings.weekly_channel and check.lacking_for_post):
        return _blockage(t, check)
    return "⚠️ " + t(
        "I cannot post in {channel}. Pick another channel, or allow me this there: {names}",
        channel=_mentions([settings.weekly_channel]),
        names=_permissions(t, check.lacking_for_post),
    )


def _permissions(t: Translator, names: Iterable[str]) -> str:
    return ", ".join(f"**{t(name)}**" for name in names)


def _blockage(t: Translator, check: Check) -> str | None:
    if check.post_blocked_in is None:
        return None
    return "⚠️ " + t(
        "The weekly post could not go to {channel}, which is gone or closed to me. "
        "Under Weekly post, pick another channel or try again.",
        channel=_mentions([check.post_blocked_in]),
    )


def _findings(t: Translator, check: Check) -> list[str]:
    alike = defaultdict(list)
    for channel_id, names in check.lacking.items():
        if names:
            alike[tuple(names)].append(channel_id)
    lines = [
        t(
            "Missing in {channels}: {names}",
            channels=_mentions(ids),
            names=_permissions(t, names),
        )
        for names, ids in list(alike.items())[:_FINDINGS_SHOWN]
    ]
    if lines:
        return [f"⚠️ {line}" for line in lines]
    return ["✅ " + t("I have every permission I need in {channels}.", channels=_mentions(check.lacking))]


def _mentions(channel_ids: Iterable[int]) -> str:
    return ", ".join(f"<#{channel_id}>" for channel_id in channel_ids)
