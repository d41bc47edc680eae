"""/setup."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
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
    card,
    channel_select,
    divider,
    option,
    row,
    select,
    small,
    text,
    unboxed,
)
from bot.screens.menus import AUTOMATIC
from bot.screens.setup_pages import CHANNELS_FOR_POSTS, back_to_setup, permission_names
from bot.screens.taps import Tap
from bot.text.language import LANGUAGES, Translator
from bot.text.zones import zone_label

_FOR_TABLES = [*CHANNELS_FOR_POSTS, ChannelType.voice, ChannelType.forum]
_FINDINGS_SHOWN = 8


def overview(
    t: Translator,
    games: Games,
    settings: ServerSettings,
    lacking: Mapping[int, Sequence[str]],
    sections: Sequence[SetupSection],
    note: str | None = None,
) -> Layout:
    """`lacking` names, for each channel that was checked, the permissions that are missing there."""
    languages = {AUTOMATIC: t("The host's language"), **LANGUAGES}
    chosen = settings.language or AUTOMATIC
    return unboxed(
        text(
            "### " + t("Adut in this server"),
            note,
            t("Time zone: {zone}", zone=f"`{zone_label(settings.time_zone)}`"),
            *(line for section in sections for line in section.lines),
        ),
        text(*_findings(t, lacking)),
        divider(),
        text(t("Channels where games may be played:")),
        channel_select(
            Tap("setup_channels"), settings.allowed_channels, t("Any channel"), _FOR_TABLES, OPTIONS_A_SELECT
        ),
        text(t("Language of tables and of the weekly post:")),
        select(
            Tap("setup_language"), (option(code, name, code == chosen) for code, name in languages.items())
        ),
        row(
            button(t("Time zone"), Tap("setup_zone")),
            *(one for section in sections for one in section.buttons),
        ),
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


def rules_page(t: Translator, game: Game[Any, Any], rules: HouseRules) -> Layout:
    return card(
        text(
            "### " + t("{game} rules", game=game.title),
            small(t("New tables in this server start with these. A host can still change them.")),
            small(t("A Rematch keeps the rules of the game before it.")),
        ),
        *house_rules.controls(t, game, rules, lambda name: Tap("setup_rules", choice=f"{game.name}/{name}")),
        row(back_to_setup(t)),
    )


def _findings(t: Translator, lacking: Mapping[int, Sequence[str]]) -> list[str]:
    alike = defaultdict(list)
    for channel_id, names in lacking.items():
        if names:
            alike[tuple(names)].append(channel_id)
    lines = [
        t(
            "Missing in {channels}: {names}",
            channels=_mentions(ids),
            names=permission_names(t, names),
        )
        for names, ids in list(alike.items())[:_FINDINGS_SHOWN]
    ]
    if lines:
        return [f"⚠️ {line}" for line in lines]
    return ["✅ " + t("I have every permission I need in {channels}.", channels=_mentions(lacking))]


def _mentions(channel_ids: Iterable[int]) -> str:
    return ", ".join(f"<#{channel_id}>" for channel_id in channel_ids)
