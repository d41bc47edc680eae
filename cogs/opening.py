"""Opening a table: /raub, /rikiki and Rematch."""

import contextlib
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.delivery import permissions
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.request import Request
from bot.games.game import Game
from bot.games.house_rules import RuleValue
from bot.games.raub.game import RAUB
from bot.games.rikiki.game import RIKIKI
from bot.tables.service import ChannelTaken
from bot.tables.table import Place, Seat, Setup, Table, TurnClock
from bot.text.language import N_
from bot.text.names import plain_name
from bot.text.refusals import Refusal
from bot.ui.guide import DESCRIPTIONS
from bot.ui.layout import link, message_url, notice
from bot.ui.pings import invitation
from bot.ui.taps import Tap
from cogs.base import AdutCog, answered, on_tap
from cogs.options import CLOCK_CHOICES, preset_choices, rule_choices

_COMMON_OPTIONS = {
    "preset": N_("A ready-made set of rules"),
    "pack": N_("Which cards to play with"),
    "clock": N_("How long a turn may take"),
    "invite": N_("Someone to ping, once"),
    "thread": N_("Play in a new thread"),
}


class Opening(AdutCog):
    @app_commands.command(description=DESCRIPTIONS["raub"])
    @app_commands.guild_only()
    @app_commands.describe(start=N_("The score that everyone starts on"), **_COMMON_OPTIONS)
    @app_commands.choices(preset=preset_choices(RAUB), pack=rule_choices(RAUB, "pack"), clock=CLOCK_CHOICES)
    @answered
    async def raub(
        self,
        request: Request,
        preset: str | None = None,
        start: app_commands.Range[int, 5, 51] | None = None,
        pack: str | None = None,
        clock: str | None = None,
        invite: discord.User | None = None,
        thread: bool = False,
    ) -> None:
        setup = self._setup(request, RAUB, preset, clock, start=start, pack=pack)
        await self._open(request, setup, [request.person], invite, thread)

    @app_commands.command(description=DESCRIPTIONS["rikiki"])
    @app_commands.guild_only()
    @app_commands.describe(
        max_cards=N_("The size of the largest hand"),
        series=N_("Whether hands go up, down or both"),
        bidding=N_("Secret or open bids"),
        **_COMMON_OPTIONS,
    )
    @app_commands.choices(
        preset=preset_choices(RIKIKI),
        clock=CLOCK_CHOICES,
        **{key: rule_choices(RIKIKI, key) for key in ("series", "bidding", "pack")},
    )
    @answered
    async def rikiki(
        self,
        request: Request,
        preset: str | None = None,
        max_cards: app_commands.Range[int, 1, 15] | None = None,
        series: str | None = None,
        bidding: str | None = None,
        pack: str | None = None,
        clock: str | None = None,
        invite: discord.User | None = None,
        thread: bool = False,
    ) -> None:
        rules = {"max_cards": max_cards, "series": series, "bidding": bidding, "pack": pack}
        await self._open(
            request, self._setup(request, RIKIKI, preset, clock, **rules), [request.person], invite, thread
        )

    @on_tap("rematch")
    async def rematch(self, request: Request, tap: Tap) -> None:
        played = await self.ended_table(request, tap.table_id)
        computers = [seat for seat in played.seats if not seat.is_person]
        await self._open(request, played.setup, [request.person, *computers])

    def _setup(
        self,
        request: Request,
        game: Game[Any, Any],
        preset: str | None,
        clock: str | None,
        **rules: RuleValue,
    ) -> Setup:
        server = self.services.servers.of(request.place.guild_id)
        usual = game.rules_model.model_validate(server.default_rules.get(game.name, {}))
        chosen = {key: value for key, value in rules.items() if value is not None}
        return Setup(
            game,
            (game.presets[preset].rules if preset else usual).changed(chosen),
            TurnClock(clock or TurnClock.NORMAL),
            language=server.language or request.t.language,
        )

    async def _open(
        self,
        request: Request,
        setup: Setup,
        seats: Sequence[Seat],
        invite: discord.User | None = None,
        in_thread: bool = False,
    ) -> None:
        place = request.place
        in_thread = in_thread and place.parent_id is None
        self._check_place(request, place, in_thread)
        if invite and invite.bot:
            raise Refusal(N_("A bot cannot be invited. Use Add computer in the lobby instead."))
        if in_thread:
            place = await self._new_thread(request, place, setup)
        try:
            table = await self.tables.open(place, setup, seats)
        except ChannelTaken as taken:
            await self._point_to_table(request, taken.words(request.t), place)
            return
        board = self.boards.of(table)
        if in_thread:
            board.table_message.touch()
            await self._point_to_table(
                request, request.t("Your table is in {thread}.", thread=f"<#{place.channel_id}>"), place
            )
        else:
            await board.table_message.post_as_answer(request)
            board.keep_token(request)
        if invite:
            await self._invite(table, invite.id)

    def _check_place(self, request: Request, place: Place, in_thread: bool) -> None:
        allowed = self.services.servers.of(place.guild_id).allowed_channels
        if allowed and (place.parent_id or place.channel_id) not in allowed:
            channels = ", ".join(f"<#{channel_id}>" for channel_id in allowed)
            raise Refusal(N_("In this server, games are played in: {channels}"), channels=channels)
        if permissions.is_outside_thread(request.interaction):
            raise Refusal(N_("I am not in this private thread. Mention me here once, then try again."))
        needed = permissions.FOR_NEW_THREAD if in_thread else permissions.needed_at(place)
        if lacking := permissions.missing(request.interaction.app_permissions, needed):
            raise permissions.MissingPermissions(lacking)

    async def _new_thread(self, request: Request, place: Place, setup: Setup) -> Place:
        self.tables.check_room(place.guild_id, request.person)
        await request.defer()
        name = f"{setup.game.title} · {plain_name(request.person.name)}"
        try:
            thread_id = await self.services.api.create_thread(place.channel_id, name, request.user_id)
        except Undelivered as error:
            if error.failure is Failure.UNSURE:
                raise Refusal(N_("Discord did not answer. Try again in a moment.")) from error
            raise Refusal(N_("I cannot open a thread here. Try again without the thread option.")) from error
        return Place(place.guild_id, thread_id, place.channel_id)

    async def _point_to_table(self, request: Request, words: str, place: Place) -> None:
        board = self.boards.in_channel(place.channel_id)
        url = message_url(place.guild_id, place.channel_id, board.table_message.message_id if board else 0)
        await request.send(notice(words, link(request.t("Go to the table"), url)))

    async def _invite(self, table: Table, user_id: int) -> None:
        t = self.boards.of(table).scene.pen(table.setup.language).t
        layout = invitation(t, table.seats[0].name, user_id, table.setup.game.title)
        if not self.services.preferences.of(user_id).pings:
            layout = layout._replace(pings=())
        # The lobby is open either way.
        with contextlib.suppress(Undelivered):
            await self.services.api.send(table.place.channel_id, layout, once=f"{table.id}/invite")
