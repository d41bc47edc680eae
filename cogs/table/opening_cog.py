"""Opening a table: each game's own command, and Rematch."""

import contextlib
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.commands.handlers import DEAD_BUTTON, on_tap
from bot.commands.options import Command, game_command
from bot.delivery import permissions
from bot.delivery.announcer import Announcer, Blocked
from bot.delivery.api import Api
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.quiet import hushed
from bot.delivery.request import Request
from bot.engine.game import Game, Games
from bot.engine.house_rules import RuleValue
from bot.preferences import Preferences, ServerSettings
from bot.screens.layout import Style, button, link, notice
from bot.screens.pings import invitation
from bot.screens.taps import Tap
from bot.services.alarm import PutOff
from bot.services.settings import SavedSettings
from bot.services.tables import ChannelTaken
from bot.tables.table import COMPUTER, Place, Setup, Table, TurnClock
from bot.text.language import N_, translator
from bot.text.names import plain_name
from bot.text.refusals import Refusal
from cogs.table.base import TableCog


@dataclass
class OpeningCog(TableCog):
    games: Games
    servers: SavedSettings[ServerSettings]
    preferences: SavedSettings[Preferences]
    api: Api
    announcer: Announcer

    def command_for(self, game: Game[Any, Any]) -> Command:
        async def run(interaction: discord.Interaction, options: dict[str, Any]) -> None:
            await self.reception.serve(
                interaction, lambda request: self._open_as_asked(request, game, **options)
            )

        return game_command(game, run)

    @on_tap("open_table")
    async def open_table(self, request: Request, tap: Tap) -> None:
        if tap.choice not in self.games:
            raise Refusal(DEAD_BUTTON)
        await self._open_as_asked(request, self.games[tap.choice])

    @on_tap("rematch")
    async def rematch(self, request: Request, tap: Tap) -> None:
        """The first to tap opens the lobby, and the others are seated in it."""
        played = await self.finder.open_or_ended(request, tap.target)
        place, computers = played.place, [seat.starter for seat in played.seats if not seat.starter.is_person]
        person = request.person
        if request.channel_id == place.channel_id:
            self._check_place(request, place)
        else:
            await self._check_from_afar(request, place)
            # A tap in a DM does not carry their name in the server.
            person = person._replace(name=played.name_of(request.user_id) or person.name)
        setup = replace(played.setup, is_round=False)
        try:
            table = await self.tables.open(place, setup, [person, *computers])
        except ChannelTaken as taken:
            other = taken.table
            if other.match or other.setup.game is not played.setup.game:
                await self._point_to(request, other, taken.words(request.t))
                return
            if other.seat_of(request.user_id) is None:
                await self.tables.join(other.id, person)
            await self._point_to(request, self.tables.get(other.id), request.t("You are seated."))
        else:
            await self._show(request, table)

    async def _open_as_asked(
        self,
        request: Request,
        game: Game[Any, Any],
        preset: str | None = None,
        clock: str = TurnClock.NORMAL,
        invite: discord.User | None = None,
        thread: bool = False,
        **changes: RuleValue,
    ) -> None:
        place = request.place
        server, in_thread = self.servers.of(place.guild_id), thread and place.parent_id is None
        rules = (
            server.rules_for(game).changed(game.presets[preset].changes if preset else {}).changed(changes)
        )
        setup = Setup(game, rules, TurnClock(clock), language=server.language or request.t.language)
        if place.is_dm and (thread or invite):
            raise Refusal(N_("Threads and invitations only work in a server."))
        self._check_place(request, place, in_thread)
        if invite and invite.bot:
            raise Refusal(N_("A bot cannot be invited. The lobby has computer players of its own."))
        if in_thread:
            place = await self._new_thread(request, place, setup)
        try:
            computers = [COMPUTER] * (game.players[0] - 1) if place.is_dm else []
            table = await self.tables.open(place, setup, [request.person, *computers])
        except ChannelTaken as taken:
            await self._point_to(request, taken.table, taken.words(request.t))
            return
        await self._show(request, table)
        if invite:
            await self._invite(table, invite.id)

    async def _show(self, request: Request, table: Table) -> None:
        message, channel_id = self.displays.of(table).table_message, table.place.channel_id
        if request.channel_id != channel_id:
            message.touch()
            await self._point_to(
                request, table, request.t("Your table is in {thread}.", thread=f"<#{channel_id}>")
            )
        elif request.on_private_message:
            # As the answer to this tap, it would show to others as a reply to a deleted message.
            message.touch()
        else:
            await message.answer_afresh(request)

    def _check_place(self, request: Request, place: Place, in_thread: bool = False) -> None:
        if place.is_dm:
            return
        permissions.require_membership(request.interaction)
        permissions.require_allowed(self.servers.of(place.guild_id), place)
        if permissions.is_outside_thread(request.interaction):
            raise Refusal(N_("I am not in this private thread. Mention me here once, then try again."))
        needed = permissions.FOR_NEW_THREAD if in_thread else permissions.needed_at(place)
        if lacking := permissions.missing(request.interaction.app_permissions, needed):
            raise permissions.MissingPermissions(lacking)

    async def _check_from_afar(self, request: Request, place: Place) -> None:
        """A tap in a DM says nothing of the channel, nor of whether they are still in its server."""
        permissions.require_allowed(self.servers.of(place.guild_id), place)
        held = permissions.held_at(request.interaction.client, place)
        if held is None:
            raise Refusal(N_("The table's channel is gone."))
        if lacking := permissions.missing(held, permissions.needed_at(place)):
            raise permissions.MissingPermissions(lacking)
        try:
            await self.api.check_member(place.guild_id, request.user_id)
        except Undelivered as error:
            if error.failure is Failure.MEMBER_GONE:
                raise Refusal(N_("You are no longer in that server.")) from error
            raise Refusal(N_("Discord did not answer. Try again in a moment.")) from error

    async def _new_thread(self, request: Request, place: Place, setup: Setup) -> Place:
        self.tables.check_room(place.guild_id, request.person)
        await request.defer()
        name = f"{setup.game.title} · {plain_name(request.person.name)}"
        try:
            thread_id = await self.api.create_thread(place.channel_id, name, request.user_id)
        except Undelivered as error:
            if error.failure is Failure.UNSURE:
                raise Refusal(N_("Discord did not answer. Try again in a moment.")) from error
            raise Refusal(N_("I cannot open a thread here. Try again without the thread option.")) from error
        return Place(place.guild_id, thread_id, place.channel_id)

    async def _point_to(self, request: Request, table: Table, words: str) -> None:
        t, buttons = request.t, []
        if table.seat_of(request.user_id) is None and table.has_room:
            buttons.append(button(t("Join"), Tap("join", table.id), Style.primary))
        elif table.seat_of(request.user_id) is not None and table.match:
            buttons.append(button(t("My hand"), Tap("hand", table.id), Style.primary))
        await request.send(notice(words, *buttons, link(t("Go to the table"), self.displays.of(table).url)))

    async def _invite(self, table: Table, user_id: int) -> None:
        t = translator(table.setup.language)
        layout = invitation(t, table.id, table.seats[0].name, user_id, table.setup.game.title)
        if not self.preferences.of(user_id).pings:
            layout = layout._replace(pings=())
        layout = await hushed(self.displays.zones, table, layout)
        # The lobby is open either way.
        with contextlib.suppress(Blocked, PutOff):
            await self.announcer.post(table.place, layout, f"{table.id}/invite")
