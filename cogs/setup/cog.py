"""/setup, for those who manage a server."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.delivery import permissions
from bot.delivery.handlers import NO_CHOICE, AdutCog, answered, on_tap
from bot.delivery.request import Request
from bot.delivery.weekly import WeeklyPoster
from bot.engine.game import Games
from bot.preferences import ServerSettings
from bot.screens.house_rules import chosen_changes
from bot.screens.layout import OPTIONS_A_SELECT, Layout
from bot.screens.taps import Tap
from bot.services.settings import SavedSettings
from bot.tables.table import Place
from bot.text.language import LANGUAGES, N_
from bot.text.refusals import Refusal
from bot.text.zones import zone_named, zones_like
from cogs.learning.screens.guide import DESCRIPTIONS
from cogs.setup.screens import menu as setup
from cogs.weekly.posting import WeeklyPosts


def managed_server(request: Request) -> int:
    """Asked on every tap, since a menu outlives the role of whoever opened it."""
    guild_id, held = request.place.guild_id, request.interaction.permissions
    if not (held.manage_guild or held.administrator):
        raise Refusal(N_("That takes the Manage Server permission."))
    return guild_id


@dataclass
class SetupCog(AdutCog):
    client: discord.Client
    games: Games
    servers: SavedSettings[ServerSettings]
    weekly: WeeklyPosts
    poster: WeeklyPoster

    @app_commands.command(name="setup", description=DESCRIPTIONS["setup"])
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(timezone=N_("The server's time zone; start typing a city"))
    @answered
    async def show(self, request: Request, timezone: str | None = None) -> None:
        guild_id, note = managed_server(request), None
        if timezone is not None:
            if (zone := zone_named(timezone)) is None:
                raise Refusal(
                    N_(
                        "I do not know that time zone. Try your country's capital or largest city, "
                        "or an offset such as {example}."
                    ),
                    example="`UTC+1`",
                )
            await self._change(guild_id, time_zone=zone)
            note = setup.zone_is_set(request.t, self.servers.of(guild_id), request.interaction.created_at)
        await request.send(await self._overview(request, note))

    @show.autocomplete("timezone")
    async def suggest_zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = zones_like(typed)[:OPTIONS_A_SELECT]
        return [app_commands.Choice(name=label, value=zone) for label, zone in found]

    @on_tap("setup", "setup_channels", "setup_language")
    async def tap_overview(self, request: Request, tap: Tap) -> None:
        guild_id, value = managed_server(request), request.selection
        if tap.action == "setup_channels":
            await self._change(guild_id, allowed_channels=_channel_ids(request))
        elif tap.action == "setup_language":
            await self._change(guild_id, language=value if value in LANGUAGES else None)
        await request.update(await self._overview(request))

    @on_tap("setup_weekly", "setup_post_channel", "setup_post_hour", "setup_post_switch", "setup_post_retry")
    async def tap_weekly(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request)
        if tap.action == "setup_post_channel":
            await self._change(guild_id, weekly_channel=next(iter(_channel_ids(request)), None))
        elif tap.action == "setup_post_hour":
            if request.selection not in map(str, setup.HOURS):
                raise Refusal(NO_CHOICE)
            await self._change(guild_id, weekly_hour=int(request.selection))
        elif tap.action == "setup_post_switch":
            await self._change(guild_id, weekly_post=tap.choice == "on")
        if tap.action in ("setup_post_channel", "setup_post_retry"):
            await self.weekly.try_again(guild_id)
        settings = self.servers.of(guild_id)
        await request.update(setup.weekly_page(request.t, settings, await self._check(request, settings)))

    @on_tap("setup_preview")
    async def preview(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request)
        await request.send(await self.poster.draw(guild_id, await self.weekly.preview(guild_id)))

    @on_tap("setup_rules")
    async def tap_rules(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request)
        name, _, control = tap.choice.partition("/")
        if name not in self.games:
            raise Refusal(NO_CHOICE)
        game, settings = self.games[name], self.servers.of(guild_id)
        rules = settings.rules_for(game)
        if control:
            rules = rules.changed(chosen_changes(game, control, request.selection))
            await self._change(guild_id, default_rules={**settings.default_rules, name: rules.differences()})
        await request.update(setup.rules_page(request.t, game, rules))

    async def _change(self, guild_id: int, **changes: object) -> None:
        await self.servers.change(guild_id, **changes)
        await self.weekly.plan(guild_id)

    async def _overview(self, request: Request, note: str | None = None) -> Layout:
        settings = self.servers.of(request.place.guild_id)
        return setup.overview(request.t, self.games, settings, await self._check(request, settings), note)

    async def _check(self, request: Request, settings: ServerSettings) -> setup.Check:
        here = request.place
        blocked_in = await self.weekly.blocked_in(here.guild_id)
        post_channel = (settings.weekly_channel or blocked_in) if settings.weekly_post else None
        needs = {post_channel: permissions.IN_CHANNEL} if post_channel else {}
        needs |= dict.fromkeys(settings.allowed_channels, permissions.EVERYTHING)

        def lacking_in(channel_id: int, needed: discord.Permissions) -> list[str] | None:
            held = permissions.held_at(self.client, Place(here.guild_id, channel_id))
            return None if held is None else permissions.missing(held, needed)

        lacking = {
            one: names for one, needed in needs.items() if (names := lacking_in(one, needed)) is not None
        }
        needed_here = permissions.IN_THREAD if here.parent_id else permissions.EVERYTHING
        lacking[here.channel_id] = permissions.missing(request.interaction.app_permissions, needed_here)
        for_post = (
            lacking_in(settings.weekly_channel, permissions.IN_CHANNEL) if settings.weekly_channel else None
        )
        return setup.Check(lacking, for_post or [], blocked_in)


def _channel_ids(request: Request) -> list[int]:
    if not all(value.isdecimal() for value in request.selected):
        raise Refusal(NO_CHOICE)
    return [int(value) for value in request.selected]
