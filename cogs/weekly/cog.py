"""The weekly post's button, its part of /setup, and the events that change what is owed."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.clock import Clock
from bot.commands.handlers import AdutCog, on_tap
from bot.commands.options import selected_hour, selected_ids
from bot.core import Core
from bot.delivery import permissions
from bot.delivery.permissions import managed_server
from bot.delivery.request import Request
from bot.hooks import SetupSection
from bot.preferences import ServerSettings
from bot.screens.layout import button
from bot.screens.taps import Tap
from bot.services.settings import SavedSettings
from bot.store.database import StoreUnavailable
from bot.tables.table import Place
from cogs.weekly.posting import WeeklyPosts
from cogs.weekly.screens.settings import blockage, state, weekly_page


@dataclass
class WeeklyCog(AdutCog):
    client: discord.Client
    clock: Clock
    servers: SavedSettings[ServerSettings]
    posts: WeeklyPosts

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.clock.spawn(self._catch_up(list(self.client.guilds)))

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.client.is_ready():
            self.clock.spawn(self._catch_up([guild]))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.clock.spawn(self._catch_up([channel.guild]))

    @on_tap("setup_weekly", "setup_post_channel", "setup_post_hour", "setup_post_switch", "setup_post_retry")
    async def set_up(self, request: Request, tap: Tap) -> None:
        guild_id = managed_server(request.interaction)
        if tap.action == "setup_post_channel":
            await self.servers.change(guild_id, weekly_channel=next(iter(selected_ids(request)), None))
        elif tap.action == "setup_post_hour":
            await self.servers.change(guild_id, weekly_hour=selected_hour(request))
        elif tap.action == "setup_post_switch":
            await self.servers.change(guild_id, weekly_post=tap.choice == "on")
        if tap.action in ("setup_post_channel", "setup_post_retry"):
            await self.posts.try_again(guild_id)
        settings = self.servers.of(guild_id)
        lacking = permissions.lacking_at(
            self.client, Place(guild_id, settings.weekly_channel or 0), permissions.IN_CHANNEL
        )
        await request.update(weekly_page(request.t, settings, lacking, await self.posts.blocked_in(guild_id)))

    @on_tap("setup_preview")
    async def preview(self, request: Request, tap: Tap) -> None:
        await request.send(await self.posts.preview(managed_server(request.interaction)))

    @on_tap("weekly_own")
    async def show_standing(self, request: Request, tap: Tap) -> None:
        guild_id = request.place.guild_id
        await request.send(await self.posts.standing(request.t, guild_id, tap.number, request.user_id))

    async def setup_section(self, request: Request) -> SetupSection:
        t, settings = request.t, self.servers.of(request.guild_id)
        blocked_in = await self.posts.blocked_in(request.guild_id)
        return SetupSection(
            [button(t("Weekly post"), Tap("setup_weekly"))],
            [state(t, settings), blockage(t, blocked_in)],
            (settings.weekly_channel or blocked_in) if settings.weekly_post else None,
        )

    async def _catch_up(self, guilds: Iterable[discord.Guild]) -> None:
        for guild in guilds:
            if self.clock.stopped:
                return
            chosen = self.servers.of(guild.id).weekly_channel
            # During an outage, a server seems to have no channels at all.
            if chosen and not guild.unavailable and guild.get_channel(chosen) is None:
                with contextlib.suppress(StoreUnavailable):  # The next start makes up for it.
                    await self.servers.change(guild.id, weekly_channel=None)
                    await self.posts.try_again(guild.id)
            await self.posts.plan(guild.id)


async def setup(core: Core) -> None:
    hooks = core.hooks
    posts = WeeklyPosts(
        core.client,
        core.games,
        core.database,
        core.clock,
        core.alarm,
        core.announcer,
        core.worker,
        core.servers,
        hooks.week_sections,
    )
    cog = WeeklyCog(core.reception, core.client, core.clock, core.servers, posts)
    core.tables.watch(posts.table_changed)
    core.servers.watchers.append(posts.plan)
    hooks.on_result.append(posts.plan)
    hooks.final_notes.append(posts.note_on)
    hooks.setup_sections.append(cog.setup_section)
    await core.add(cog)
