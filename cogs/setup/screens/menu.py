"""/setup."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from discord import ChannelType

from bot.engine.game import Game, Games
from bot.engine.house_rules import HouseRules
from bot.hooks import SetupSection
from bot.preferences import ServerSettings
from bot.screens import house_rules
from bot.screens.layout import (
    OPTIONS_A_SELECT,
    Layout,
    button,
    channel_select,
    divider,
    option,
    row,
    select,
    text,
    unboxed,
)
from bot.screens.menus import AUTOMATIC
from bot.screens.setup_pages import CHANNELS_FOR_POSTS, back_to_setup, permission_names
from bot.screens.taps import Tap
from bot.screens.time_zone import zone_is_set
from bot.text.language import LANGUAGES, Translator
from bot.text.zones import zone_label

_FOR_TABLES = [*CHANNELS_FOR_POSTS, ChannelType.voice, ChannelType.forum]
_RULES = Tap("setup_rules")
_FINDINGS_SHOWN, _CHANNELS_NAMED = 3, 3


def overview(
    t: Translator,
    settings: ServerSettings,
    lacking: Mapping[int, Sequence[str]],
    sections: Sequence[SetupSection],
) -> Layout:
    """`lacking` names, for each channel that was checked, the permissions that are missing there."""
    languages = {AUTOMATIC: t("The host's language"), **LANGUAGES}
    chosen = settings.language or AUTOMATIC
    return unboxed(
        text(
            "### " + t("Adut in this server"),
            _zone_line(t, settings.chosen_zone),
            *(line for section in sections for line in section.lines),
        ),
        text(*_findings(t, lacking, most=1)),
        divider(),
        text(t("Language of tables and of the weekly post:")),
        select(
            Tap("setup_language"), (option(code, name, code == chosen) for code, name in languages.items())
        ),
        row(
            button(t("Time zone"), Tap("setup_zone")),
            button(t("Channels"), Tap("setup_places")),
            button(t("House rules"), _RULES),
            *(one for section in sections for one in section.buttons),
        ),
    )


def channels_page(t: Translator, settings: ServerSettings, lacking: Mapping[int, Sequence[str]]) -> Layout:
    allow_all = button(t("Allow every channel"), Tap("setup_channels", choice="all"))
    return unboxed(
        text("### " + t("Channels"), t("Channels where games may be played:")),
        channel_select(
            Tap("setup_channels"), settings.allowed_channels, t("Any channel"), _FOR_TABLES, OPTIONS_A_SELECT
        ),
        text(*_findings(t, lacking, most=_FINDINGS_SHOWN)),
        row(back_to_setup(t), allow_all if settings.allowed_channels else None),
    )


def zone_page(t: Translator, zone: str, now: datetime) -> Layout:
    return unboxed(
        text(zone_is_set(t, zone, now), _zone_line(t, zone)),
        row(back_to_setup(t), button(t("Type again"), Tap("setup_zone"))),
    )


def games_page(t: Translator, games: Games) -> Layout:
    buttons = (
        button(t("{game} rules", game=game.title), _RULES._replace(choice=name))
        for name, game in games.items()
    )
    return unboxed(
        text(
            "### " + t("House rules"),
            t("New tables in this server start with these. A host can still change them."),
            t("A Rematch keeps the rules of the game before it."),
        ),
        row(*buttons),
        row(back_to_setup(t)),
    )


def rules_page(t: Translator, game: Game[Any, Any], rules: HouseRules) -> Layout:
    return unboxed(
        text("### " + t("{game} rules", game=game.title)),
        *house_rules.controls(t, game, rules, lambda name: _RULES._replace(choice=f"{game.name}/{name}")),
        row(button(t("Back"), _RULES)),
    )


def _zone_line(t: Translator, zone: str | None) -> str:
    if zone is None:
        return t("Time zone: not set, so {zone}", zone="`UTC`")
    return t("Time zone: {zone}", zone=f"`{zone_label(zone)}`")


def _findings(t: Translator, lacking: Mapping[int, Sequence[str]], most: int) -> list[str]:
    alike = defaultdict(list)
    for channel_id, names in lacking.items():
        if names:
            alike[tuple(names)].append(channel_id)
    if not alike:
        return ["✅ " + t("I have every permission I need in {channels}.", channels=_mentions(t, [*lacking]))]
    lines = [
        t("Missing in {channels}: {names}", channels=_mentions(t, ids), names=permission_names(t, names))
        for names, ids in list(alike.items())[:most]
    ]
    if len(alike) > most:
        lines.append(t("Permissions are missing in other channels too."))
    return [f"⚠️ {line}" for line in lines]


def _mentions(t: Translator, channel_ids: Sequence[int]) -> str:
    named, rest = [f"<#{one}>" for one in channel_ids[:_CHANNELS_NAMED]], len(channel_ids[_CHANNELS_NAMED:])
    more = [t.plural("{count} more channel", "{count} more channels", rest)] if rest else []
    return t.listing([*named, *more])
