"""/setup."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.games.game import Game
from bot.games.house_rules import HouseRules
from bot.games.registry import GAMES
from bot.preferences import ServerSettings
from bot.text.language import LANGUAGES, Translator
from bot.ui import house_rules
from bot.ui.layout import (
    OPTIONS_A_SELECT,
    Component,
    Layout,
    Option,
    Style,
    button,
    card,
    channel_select,
    divider,
    row,
    select,
    small,
    text,
)
from bot.ui.me import AUTOMATIC
from bot.ui.taps import Tap
from bot.ui.weekly import schedule

HOURS = range(24)
_TEXT, _VOICE, _NEWS, _FORUM = 0, 2, 5, 15
_FINDINGS_SHOWN = 8


class Check(NamedTuple):
    lacking: Mapping[int, Sequence[str]]
    """For each channel that was checked, the names of the permissions that are missing there."""
    gone: Sequence[int]
    """Channels that are counted on, and no longer exist."""
    post_blocked_in: int | None


def overview(t: Translator, settings: ServerSettings, check: Check, note: str | None = None) -> Layout:
    languages = {AUTOMATIC: t("The host's language"), **LANGUAGES}
    chosen = settings.language or AUTOMATIC
    allowed = [channel_id for channel_id in settings.allowed_channels if channel_id not in check.gone]
    return card(
        text(
            "### " + t("Adut in this server"),
            note and f"✅ {note}",
            _post_state(t, settings),
            small(
                t(
                    "The time zone is {zone}. To change it, use the {option} option of /setup.",
                    zone=f"`{settings.time_zone}`",
                    option="`timezone`",
                )
            ),
        ),
        text(*_findings(t, check), _blockage(t, check)),
        divider(),
        text(t("Channels where games may be played:")),
        channel_select(
            Tap("setup_channels"), allowed, t("Any channel"), (_TEXT, _VOICE, _NEWS, _FORUM), OPTIONS_A_SELECT
        ),
        text(t("Language of tables and of the weekly post:")),
        select(
            Tap("setup_language"), (Option(code, name, code == chosen) for code, name in languages.items())
        ),
        row(button(t("Weekly post"), Tap("setup_weekly")), button(t("Void a game"), Tap("setup_games"))),
        row(
            *(
                button(t("{game} rules", game=game.title), Tap("setup_rules", choice=name))
                for name, game in GAMES.items()
            )
        ),
        row(button(t("Allow every channel"), Tap("setup_channels", choice="all")))
        if settings.allowed_channels
        else None,
    )


def weekly_page(t: Translator, settings: ServerSettings, check: Check) -> Layout:
    is_on, channel_id = settings.weekly_post, settings.weekly_channel
    hours = (
        Option(str(hour), t("Mondays at {time}", time=f"{hour:02}:00"), hour == settings.weekly_hour)
        for hour in HOURS
    )
    return card(
        text("### " + t("Weekly post"), _post_state(t, settings), _blockage(t, check)),
        channel_select(
            Tap("setup_post_channel"),
            [channel_id] if channel_id and channel_id not in check.gone else [],
            t("The busiest channel"),
            (_TEXT, _NEWS),
            most=1,
        ),
        select(Tap("setup_post_hour"), hours),
        row(
            back(t),
            button(t("Preview"), Tap("setup_preview")),
            button(t("Turn off"), Tap("setup_post_switch", choice="off"), Style.DANGER)
            if is_on
            else button(t("Turn on"), Tap("setup_post_switch", choice="on"), Style.GOOD),
        ),
        row(button(t("Try again"), Tap("setup_post_retry"), Style.PRIMARY))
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


def back(t: Translator) -> Component:
    return button(t("Back"), Tap("setup"))


def _post_state(t: Translator, settings: ServerSettings) -> str:
    return schedule(t, settings) if settings.weekly_post else t("The weekly post is off.")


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
            names=", ".join(f"**{t(name)}**" for name in names),
        )
        for names, ids in list(alike.items())[:_FINDINGS_SHOWN]
    ]
    if check.gone:
        lines.append(t("No longer in this server: {channels}", channels=_mentions(check.gone)))
    if lines:
        return [f"⚠️ {line}" for line in lines]
    return ["✅ " + t("I have every permission I need in {channels}.", channels=_mentions(check.lacking))]


def _mentions(channel_ids: Iterable[int]) -> str:
    return ", ".join(f"<#{channel_id}>" for channel_id in channel_ids)
