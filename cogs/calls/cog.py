"""Call me, Stop calling me, and a lobby's Call players."""

from dataclasses import dataclass
from functools import partial

import discord
from discord.ext import commands

from bot.commands.finder import TableFinder
from bot.commands.handlers import DEAD_BUTTON, AdutCog, on_tap
from bot.core import Core
from bot.delivery import permissions
from bot.delivery.api import Api
from bot.delivery.displays import Displays
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.request import Request
from bot.hooks import OwnSetting
from bot.screens.taps import Tap
from bot.services.time_zones import TimeZones
from bot.tables.table import Place
from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.calls import screens
from cogs.calls.posting import CallPosts
from cogs.calls.service import CallLists

_NO_ANSWER = N_("Discord did not answer. Try again in a moment.")


@dataclass
class CallsCog(AdutCog):
    client: discord.Client
    api: Api
    finder: TableFinder
    displays: Displays
    zones: TimeZones
    lists: CallLists
    posts: CallPosts

    @commands.Cog.listener("on_ready")
    async def wake(self) -> None:
        await self.posts.wake_all()

    async def own_setting(self, request: Request, back: Tap) -> OwnSetting:
        is_on = await self.lists.is_listed(request.guild_id, request.user_id)
        return screens.own_setting(request.t, is_on, request.preferences.pings, back.action)

    @on_tap(screens.CALL_ME, screens.STOP_CALLS)
    async def switch(self, request: Request, tap: Tap) -> None:
        if request.in_dm:
            raise Refusal(DEAD_BUTTON)
        if is_on := tap.action == screens.CALL_ME:
            permissions.require_membership(request.interaction)
        await self.lists.set_listed(request.guild_id, request.user_id, is_on)
        has_zone = await self.zones.of(request.user_id, request.guild_id) is not None
        layout = screens.switched(request.t, is_on, request.preferences.pings, has_zone, tap.choice)
        await (request.update(layout) if request.is_private else request.send(layout))

    @on_tap(screens.CALL_PLAYERS)
    async def call(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target)
        guild = self.client.get_guild(table.place.guild_id)
        if guild is None or guild.unavailable:
            raise Refusal(_NO_ANSWER)
        await self.lists.call(table, request.user_id, partial(self._can_see, guild, table.place))
        self.posts.wake(table.id)
        await self.displays.of(table).answer_with_table(request)

    async def _can_see(self, guild: discord.Guild, place: Place, user_id: int) -> bool:
        """Discord tells the bot nothing of members' roles, nor of their leaving, so it has to ask."""
        try:
            member = await self.api.limited(partial(guild.fetch_member, user_id))
        except Undelivered as error:
            if error.failure is not Failure.MEMBER_GONE:
                raise Refusal(_NO_ANSWER) from error
            await self.lists.set_listed(guild.id, user_id, is_on=False)
            return False
        return await self.finder.sights.can_see(member, place)


async def setup(core: Core) -> None:
    lists = CallLists(core.database, core.clock, core.tables, core.preferences, core.zones)
    posts = CallPosts(core.database, core.clock, core.alarm, core.tables, core.announcer, core.api)
    cog = CallsCog(
        core.reception, core.client, core.api, core.finder, core.displays, core.zones, lists, posts
    )
    core.tables.watch(posts.table_changed)
    core.hooks.own_settings.append(cog.own_setting)
    core.hooks.lobby_buttons.append(screens.lobby_buttons)
    await core.add(cog)
