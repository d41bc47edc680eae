"""What every cog is handed, and the two decorators that make a method a command's or a tap's handler."""

import functools
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord.ext import commands

from bot.clock import Clock
from bot.delivery.api import Api
from bot.delivery.boards import Boards
from bot.delivery.permissions import MissingPermissions
from bot.delivery.reception import Reception
from bot.delivery.request import Request
from bot.preferences import Preferences, ServerSettings
from bot.store import games
from bot.store.choices import ChoiceStore
from bot.store.database import Database
from bot.tables.service import TableClosed, Tables
from bot.tables.table import Table
from bot.tables.timers import Timers
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.ui.faces import Faces
from bot.ui.taps import Tap
from bot.workers import Workers

P = ParamSpec("P")
CogT = TypeVar("CogT", bound="AdutCog")
HandlerT = TypeVar("HandlerT", bound=Callable[[Any, Request, Tap], Coroutine[Any, Any, None]])


@dataclass(frozen=True)
class Services:
    client: discord.Client
    clock: Clock
    workers: Workers
    database: Database
    preferences: ChoiceStore[Preferences]
    servers: ChoiceStore[ServerSettings]
    tables: Tables
    timers: Timers
    api: Api
    faces: Faces
    boards: Boards
    reception: Reception


class AdutCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.tables = services.tables
        self.boards = services.boards

    async def table_here(self, request: Request, *, even_without_permissions: bool = False) -> Table:
        """The table in the channel of a command."""
        table = self.tables.in_channel(request.channel_id)
        if table is None:
            raise Refusal(N_("There is no table in this channel. Open one with /raub or /rikiki."))
        return await self.open_table(request, table.id, even_without_permissions=even_without_permissions)

    async def open_table(
        self, request: Request, table_id: int, *, even_without_permissions: bool = False
    ) -> Table:
        """The table of a tap, once the tap has brought its player back from being away."""
        table = self.tables.find(table_id)
        if table is None:
            raise TableClosed
        lacking = await self.boards.greet(request, table)
        if lacking and not even_without_permissions:
            raise MissingPermissions(lacking)
        return self.tables.find(table_id) or table

    async def ended_table(self, request: Request, table_id: int) -> Table:
        table = await self.services.database.read(games.load, table_id)
        is_theirs = table and (
            table.place.guild_id == request.interaction.guild_id or table.seat_of(request.user_id) is not None
        )
        if not (table and is_theirs):
            raise TableClosed
        return table

    async def any_table(self, request: Request, table_id: int) -> Table:
        if self.tables.find(table_id):
            return await self.open_table(request, table_id)
        return await self.ended_table(request, table_id)


def answered(
    handler: Callable[Concatenate[CogT, Request, P], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Hands a slash command a Request, and sees to it that it is answered."""

    @functools.wraps(handler)
    async def command(
        cog: CogT, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        async def handle(request: Request) -> None:
            await handler(cog, request, *args, **kwargs)
            if request.is_answered and (board := cog.boards.in_channel(request.channel_id)):
                board.keep_token(request)

        await cog.services.reception.serve(interaction, handle)

    return command


def on_tap(*actions: str) -> Callable[[HandlerT], HandlerT]:
    """The names are in buttons already posted, so one that was released must keep working."""

    def mark(handler: HandlerT) -> HandlerT:
        handler.tap_actions = actions  # type: ignore[attr-defined]
        return handler

    return mark
