"""/setup, for those who manage a server."""

import discord
from discord import app_commands

from bot.delivery import permissions
from bot.delivery.request import Request
from bot.games.registry import GAMES
from bot.jobs.weekly import WeeklyPosts
from bot.preferences import ServerSettings
from bot.standings.weeks import Week, zone_named, zones_like
from bot.store import leaderboards, weekly
from bot.tables.table import Place
from bot.text.language import LANGUAGES, N_
from bot.text.refusals import Refusal
from bot.ui import setup
from bot.ui.guide import DESCRIPTIONS
from bot.ui.house_rules import chosen_changes
from bot.ui.layout import OPTIONS_A_SELECT, Layout
from bot.ui.taps import Tap
from cogs.base import AdutCog, Services, answered, on_tap
from cogs.options import selection

_NO_CHOICE = N_("That is not one of the choices.")


def managed_server(request: Request) -> int:
    """Asked on every tap, since a menu outlives the role of whoever opened it."""
    guild_id, held = request.place.guild_id, request.interaction.permissions
    if not (held.manage_guild or held.administrator):
        raise Refusal(N_("That takes the Manage Server permission."))
    return guild_id


class ServerSetup(AdutCog):
    def __init__(self, services: Services, weekly_posts: WeeklyPosts) -> None:
        super().__init__(services)
        self._weekly = weekly_posts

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
                    N_("I do not know that time zone. Pick one from the list, such as {example}."),
                    example="`Europe/Sarajevo`",
                )
            await self._change(guild_id, time_zone=zone)
            note = request.t("The time zone is set.")
        await request.send(await self._overview(request, note))

    @show.autocomplete("timezone")
    async def suggest_zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=name, value=name) for name in zones_like(typed)[:OPTIONS_A_SELECT]]

    @on_tap("setup", "setup_channels", "setup_language")
    async def tap_overview(self, request: Request, tap: Tap) -> None:
        guild_id, value = managed_server(request), selection(request)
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
            if selection(request) not in map(str, setup.HOURS):
                raise Refusal(_NO_CHOICE)
            await self._change(guild_id, weekly_hour=int(selection(request)))
        elif tap.action == "setup_post_switch":
            await self._change(guild_id, weekly_post=tap.choice == "on")
        if tap.action in ("setup_post_channel", "setup_post_retry"):
            await self._weekly.try_again(guild_id)
        settings = self.services.servers.of(guild_id)
        await request.update(setup.weekly_page(request.t, settings, await self._check(request, settings)))

    @on_tap("setup_preview")
    async def preview(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request)
        this_week = Week.at(self.services.clock.now(), self.services.servers.of(guild_id).zone)
        for week in (this_week, this_week.plus(-1)):
            if report := await self.services.database.read(leaderboards.week_report, guild_id, week):
                await request.send(await self._weekly.draw(guild_id, report))
                return
        raise Refusal(N_("No game has finished this week or last, so there is nothing to post yet."))

    @on_tap("setup_rules")
    async def tap_rules(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request)
        name, _, control = tap.choice.partition("/")
        if name not in GAMES:
            raise Refusal(_NO_CHOICE)
        game, defaults = GAMES[name], self.services.servers.of(guild_id).default_rules
        rules = game.rules_model.model_validate(defaults.get(name, {}))
        if control:
            rules = rules.changed(chosen_changes(game, control, selection(request)))
            await self._change(guild_id, default_rules={**defaults, name: rules.differences()})
        await request.update(setup.rules_page(request.t, game, rules))

    async def _change(self, guild_id: int, **changes: object) -> None:
        await self.services.servers.change(guild_id, **changes)
        await self._weekly.plan(guild_id)

    async def _overview(self, request: Request, note: str | None = None) -> Layout:
        settings = self.services.servers.of(request.place.guild_id)
        return setup.overview(request.t, settings, await self._check(request, settings), note)

    async def _check(self, request: Request, settings: ServerSettings) -> setup.Check:
        here = request.place
        made = await self.services.database.read(weekly.progress, here.guild_id)
        blocked_in = made.channel_id if made.is_blocked and settings.weekly_post else None
        post_channel = (settings.weekly_channel or blocked_in) if settings.weekly_post else None
        needs = {post_channel: permissions.IN_CHANNEL} if post_channel else {}
        needs |= dict.fromkeys(settings.allowed_channels, permissions.EVERYTHING)
        lacking, gone = {}, []
        for channel_id, needed in needs.items():
            held = permissions.held_at(self.services.client, Place(here.guild_id, channel_id))
            if held is None:
                gone.append(channel_id)
            else:
                lacking[channel_id] = permissions.missing(held, needed)
        needed_here = permissions.IN_THREAD if here.parent_id else permissions.EVERYTHING
        lacking[here.channel_id] = permissions.missing(request.interaction.app_permissions, needed_here)
        return setup.Check(lacking, gone, blocked_in)


def _channel_ids(request: Request) -> list[int]:
    if not all(value.isdecimal() for value in request.selected):
        raise Refusal(_NO_CHOICE)
    return [int(value) for value in request.selected]
