"""The one listener that answers every button and menu, unknown ones too."""

import inspect
from collections.abc import Awaitable, Callable, Iterable

import discord
from discord.ext import commands

from bot.commands.handlers import DEAD_BUTTON
from bot.delivery.reception import Reception
from bot.delivery.request import Request
from bot.screens.taps import Tap, parse_tap
from bot.services.tables import Tables
from bot.text.refusals import Refusal


class TapListener(commands.Cog):
    def __init__(self, reception: Reception, tables: Tables, cogs: Iterable[commands.Cog]) -> None:
        self._reception = reception
        self._tables = tables
        self._handlers: dict[str, Callable[[Request, Tap], Awaitable[None]]] = {
            action: handler
            for cog in cogs
            for _, handler in inspect.getmembers(cog, inspect.ismethod)
            for action in getattr(handler, "tap_actions", ())
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self._reception.serve(interaction, self._route)

    async def _route(self, request: Request) -> None:
        tap = parse_tap(request.interaction.custom_id or "")
        if tap is None or tap.action not in self._handlers:
            raise Refusal(DEAD_BUTTON)
        table = self._tables.find(tap.target) or self._tables.in_channel(request.channel_id)
        await self._tables.greet(table, request.person)
        await self._handlers[tap.action](request, tap)
