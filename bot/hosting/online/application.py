"""The application: its settings in the Developer Portal, its slash commands and its card emoji."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.delivery import permissions
from bot.delivery.commands import outlines
from bot.hosting.findings import Finding, Verdict, ok, problem, warning

MOST_EMOJI = 2000


def about_settings(app: discord.AppInfo) -> list[Finding]:
    return list(_faults(app)) or [ok("The Portal's settings suit Adut.")]


def _faults(app: discord.AppInfo) -> Iterator[Finding]:
    if app.interactions_endpoint_url:
        yield problem(
            "Commands and taps go to a web address instead of the bot; "
            "empty Interactions Endpoint URL on the Portal's General Information page.",
        )
    if app.bot_require_code_grant:
        yield problem(
            "No link can add the bot to a server; "
            "turn off Requires OAuth2 Code Grant on the Portal's Bot page.",
        )
    in_servers = app.guild_integration_config
    if app.user_integration_config and not in_servers:
        yield problem(
            "The bot cannot be added to a server; tick Guild Install on the Portal's Installation page."
        )
    elif app.user_integration_config:
        yield warning(
            "People can add the app to their accounts, where it has no commands; "
            "untick User Install on the Portal's Installation page.",
        )
    defaults = (in_servers and in_servers.oauth2_install_params) or app.install_params
    if defaults and not app.custom_install_url:
        yield from _about_the_default_link(defaults, app.bot_public)


def _about_the_default_link(defaults: discord.AppInstallParams, is_public: bool) -> Iterator[Finding]:
    lacking = ", ".join(permissions.missing(defaults.permissions, permissions.EVERYTHING))
    where = "on the Portal's Installation page, under Default Install Settings for Guild Install"
    if "bot" not in defaults.scopes:
        yield Finding(
            # A private bot is added only by its owner, who has the right link.
            Verdict.PROBLEM if is_public else Verdict.WARNING,
            f"The Portal's install link adds the commands to a server without the bot; {where}, "
            f"add the scope bot{lacking and f' and the permissions {lacking}'}. Or set Install Link to None.",
        )
    elif lacking:
        yield warning(f"The Portal's install link asks for too little; {where}, add {lacking}.")


def about_commands(ours: Sequence[Mapping[str, Any]], synced: Sequence[app_commands.AppCommand]) -> Finding:
    wanted, held = outlines(ours), outlines(command.to_dict() for command in synced)
    if wanted == held:
        return ok(f"Discord has all {len(wanted)} slash commands.")
    if not held:
        return problem("Discord has no slash commands yet; adut run sends them as it starts.")
    differences = {
        "missing": wanted.keys() - held.keys(),
        "out of date": {name for name in wanted.keys() & held.keys() if wanted[name] != held[name]},
        "not Adut's": held.keys() - wanted.keys(),
    }
    listed = "; ".join(f"{how}: /{', /'.join(sorted(names))}" for how, names in differences.items() if names)
    return problem(
        f"Discord's slash commands are not this version's ({listed}); restart the bot, "
        "unless its log says that it is being rate limited, and let no other program use its token.",
    )


def about_emoji(wanted: int, uploaded: int, held_in_all: int) -> Finding:
    missing = wanted - uploaded
    if not missing:
        return ok(f"Discord has all {wanted} card emoji.")
    state = f"{missing} of the {wanted} card emoji are missing, so cards are plain text"
    if (excess := held_in_all + missing - MOST_EMOJI) > 0:
        return problem(f"{state}; delete {excess} others on the Portal's Emojis page.")
    return warning(f"{state}; the bot uploads them in the minutes after it starts.")
