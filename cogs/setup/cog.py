"""/setup, for those who manage a server."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.commands.handlers import MORE, NO_CHOICE, AdutCog, answered, on_tap
from bot.commands.options import selected_ids
from bot.commands.time_zone import zone_meant
from bot.core import Core
from bot.delivery import permissions
from bot.delivery.permissions import managed_server
from bot.delivery.request import Request
from bot.engine.game import Games
from bot.hooks import SetupSection
from bot.preferences import ServerSettings
from bot.screens.house_rules import chosen_changes
from bot.screens.layout import OPTIONS_A_SELECT, Layout
from bot.screens.taps import Tap
from bot.screens.time_zone import ANSWER, zone_form
from bot.services.membership import Membership
from bot.services.settings import SavedSettings
from bot.tables.table import Place
from bot.text.language import LANGUAGES, N_
from bot.text.refusals import Refusal
from bot.text.zones import zones_like
from cogs.setup.joining_cog import JoiningCog
from cogs.setup.screens import menu


@dataclass
class SetupCog(AdutCog):
    client: discord.Client
    games: Games
    servers: SavedSettings[ServerSettings]
    sections: Sequence[Callable[[Request], Awaitable[SetupSection]]]

    @app_commands.command(name="setup", description=N_("Set Adut up for this server"), extras=MORE)
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(timezone=N_("The server's time zone; start typing a country or city"))
    @answered
    async def show(self, request: Request, timezone: str | None = None) -> None:
        guild_id = managed_server(request.interaction)
        permissions.require_membership(request.interaction)
        if timezone is None:
            await request.send(await self._overview(request))
        elif zone := await zone_meant(request, timezone, "setup_zone", Tap("setup")):
            await request.send(await self._set_zone(request, guild_id, zone))

    @on_tap("setup_zone")
    async def tap_zone(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request.interaction)
        if tap.choice != ANSWER:
            await request.ask(zone_form(request.t, tap.action, if_empty=None))
        elif zone := await zone_meant(request, request.selection or request.typed, tap.action, Tap("setup")):
            await request.update(await self._set_zone(request, guild_id, zone))

    @show.autocomplete("timezone")
    async def suggest_zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = zones_like(typed)[:OPTIONS_A_SELECT]
        return [app_commands.Choice(name=label, value=zone) for label, zone in found]

    @on_tap("setup_places", "setup_channels")
    async def tap_channels(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request.interaction)
        if tap.action == "setup_channels":
            await self.servers.change(guild_id, allowed_channels=selected_ids(request))
        lacking = self._lacking(request, [await section(request) for section in self.sections])
        await request.update(menu.channels_page(request.t, self.servers.of(guild_id), lacking))

    @on_tap("setup", "setup_language")
    async def tap_overview(self, request: Request, tap: Tap) -> None:
        guild_id, value = managed_server(request.interaction), request.selection
        if tap.action == "setup_language":
            await self.servers.change(guild_id, language=value if value in LANGUAGES else None)
        await request.update(await self._overview(request))

    @on_tap("setup_rules")
    async def tap_rules(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request.interaction)
        if not tap.choice:
            await request.update(menu.games_page(request.t, self.games))
            return
        name, _, control = tap.choice.partition("/")
        if name not in self.games:
            raise Refusal(NO_CHOICE)
        game, settings = self.games[name], self.servers.of(guild_id)
        rules = settings.rules_for(game)
        if control:
            rules = rules.changed(chosen_changes(game, control, request.selection))
            await self.servers.change(
                guild_id, default_rules={**settings.default_rules, name: rules.differences()}
            )
        await request.update(menu.rules_page(request.t, game, rules))

    async def _set_zone(self, request: Request, guild_id: int, zone: str) -> Layout:
        await self.servers.change(guild_id, time_zone=zone, chose_utc=zone == "UTC")
        return menu.zone_page(request.t, zone, request.interaction.created_at)

    async def _overview(self, request: Request) -> Layout:
        sections = [await section(request) for section in self.sections]
        lacking = self._lacking(request, sections)
        return menu.overview(request.t, self.servers.of(request.guild_id), lacking, sections)

    def _lacking(self, request: Request, sections: Sequence[SetupSection]) -> dict[int, list[str]]:
        here, settings = request.place, self.servers.of(request.guild_id)
        needs = {one.posts_in: permissions.IN_CHANNEL for one in sections if one.posts_in}
        needs |= dict.fromkeys(settings.allowed_channels, permissions.EVERYTHING)
        lacking = {
            channel_id: names
            for channel_id, needed in needs.items()
            if (names := permissions.lacking_at(self.client, Place(here.guild_id, channel_id), needed))
            is not None
        }
        needed_here = permissions.IN_THREAD if here.parent_id else permissions.EVERYTHING
        lacking[here.channel_id] = permissions.missing(request.interaction.app_permissions, needed_here)
        return lacking


async def setup(core: Core) -> None:
    client = core.client
    membership = Membership(
        core.database, core.clock, core.alarm, core.servers, lambda one: client.get_guild(one) is not None
    )
    await core.add(
        SetupCog(core.reception, client, core.games, core.servers, core.hooks.setup_sections),
        JoiningCog(client, core.clock, core.games, membership, core.servers, core.announcer),
    )
