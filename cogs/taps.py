"""The one listener that answers every button and menu, unknown ones too."""

import inspect
from collections.abc import Awaitable, Callable, Iterable

import discord
from discord.ext import commands

from bot.delivery.request import Request
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.ui.taps import Tap, parse_tap
from cogs.base import AdutCog, Services


class TapListener(AdutCog):
    def __init__(self, services: Services, cogs: Iterable[AdutCog]) -> None:
        super().__init__(services)
        self._handlers: dict[str, Callable[[Request, Tap], Awaitable[None]]] = {
            action: handler
            for cog in cogs
            for _, handler in inspect.getmembers(cog, inspect.ismethod)
            for action in getattr(handler, "tap_actions", ())
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.services.reception.serve(interaction, self._route)

    async def _route(self, request: Request) -> None:
        tap = parse_tap(request.interaction.custom_id or "")
        if tap is None or tap.action not in self._handlers:
            raise Refusal(N_("That button no longer works."))
        await self._handlers[tap.action](request, tap)
        await request.defer()
        if board := self.boards.find(tap.table_id):
            board.keep_token(request)
