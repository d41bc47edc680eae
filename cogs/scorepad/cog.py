"""/scorepad, and the buttons of a score pad."""

from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands

from bot.commands.handlers import DEAD_BUTTON, AdutCog, answered, on_tap
from bot.commands.options import offer_games, preset_named, preset_suggestions
from bot.core import Core
from bot.delivery import permissions
from bot.delivery.api import Api
from bot.delivery.request import Request
from bot.delivery.sheets import draw_sheet
from bot.engine.game import Games
from bot.hooks import Opening
from bot.preferences import ServerSettings
from bot.screens.layout import button, link, message_url, notice
from bot.screens.scores import sheet_picture
from bot.screens.taps import Tap
from bot.services.settings import SavedSettings
from bot.tables.table import Setup
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.workers import Worker
from cogs.scorepad.display import PadDisplay
from cogs.scorepad.members import seats_for
from cogs.scorepad.model.pad import Pad
from cogs.scorepad.model.roster import read_players, require_distinct
from cogs.scorepad.screens.message import scores_page
from cogs.scorepad.screens.own_pads import SURE, among_my_games, discarding, own_pads
from cogs.scorepad.service import OWN_PADS, Pads

_MOVED_ON = N_("The score pad had moved on, so your tap changed nothing.")


@dataclass
class ScorePadCog(AdutCog):
    games: Games
    pads: Pads
    display: PadDisplay
    servers: SavedSettings[ServerSettings]
    api: Api
    painter: Worker

    def __post_init__(self) -> None:
        offer_games(self.open_pad, self.games)

    @app_commands.command(name="scorepad", description=N_("Keep the score of a game with real cards"))
    @app_commands.describe(
        game=N_("Which game to play"),
        players=N_("Names or @mentions between commas, in seating order; the first deals"),
        preset=N_("A ready-made set of rules"),
    )
    @answered
    async def open_pad(self, request: Request, game: str, players: str, preset: str | None = None) -> None:
        self._check_place(request)
        t, chosen, server = request.t, self.games[game], self.servers.of(request.guild_id)
        key = preset_named(t, chosen, preset)
        rules = server.rules_for(chosen).changed(chosen.presets[key].changes if key else {})
        seats = await seats_for(self.api, request, read_players(chosen, players))
        require_distinct(seats)
        others = await self.pads.unfinished(request.guild_id, request.user_id)
        setup = Setup(chosen, rules, language=server.language or t.language)
        await self.display.post(request, await self.pads.open(request.place, setup, seats, request.user_id))
        if any(other.place.channel_id == request.channel_id for other in others):
            to_list = button(t(OWN_PADS.label), Tap(OWN_PADS.action))
            await request.send(notice(t("You also have an earlier, unfinished score pad here."), to_list))

    @open_pad.autocomplete("preset")
    async def suggest_presets(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        t = self.reception.translator_for(interaction)
        return preset_suggestions(t, self.games.get(interaction.namespace.game), typed)

    @on_tap("pad_enter")
    async def enter(self, request: Request, tap: Tap) -> None:
        """A tap that repeats what was entered is a double tap, and needs no word."""
        change = partial(
            self.pads.enter, tap.target, request.message_id, request.user_id, tap.number, tap.choice
        )
        pad = await self.display.show_change(request, tap.target, change)
        if not pad.took(tap.number, tap.choice):
            raise Refusal(_MOVED_ON)
        self.reception.forgive(request.user_id)

    @on_tap("pad_confirm")
    async def confirm(self, request: Request, tap: Tap) -> None:
        change = partial(self.pads.confirm, tap.target, request.message_id, request.person, tap.number)
        pad = await self.display.show_change(request, tap.target, change)
        if pad.step != tap.number:
            raise Refusal(_MOVED_ON)

    @on_tap("pad_rematch")
    async def rematch(self, request: Request, tap: Tap) -> None:
        self._check_place(request)
        async with self.display.turn_at(tap.target):
            pad = await self.pads.rematch((await self._here(request, tap)).id, request.user_id)
            if not pad.message_id:
                await self.display.post(request, pad)
                return
        url = message_url(pad.place.guild_id, pad.place.channel_id, pad.message_id)
        await request.send(
            notice(request.t("The rematch is already open."), link(request.t("Score pad"), url))
        )

    @on_tap("pad_scores", "pad_scores_page")
    async def show_scores(self, request: Request, tap: Tap) -> None:
        pad = await self._here(request, tap)
        page = scores_page(self.display.words(pad, request.t), pad, request.user_id, tap.number)
        await (request.send(page) if tap.action == "pad_scores" else request.update(page))

    @on_tap("pad_sheet")
    async def send_whole_sheet(self, request: Request, tap: Tap) -> None:
        pad = await self._here(request, tap)
        if not pad.position.match.results:
            raise Refusal(_MOVED_ON)
        await request.defer()
        png = await draw_sheet(self.painter, request.t, pad.position.match, pad.seats)
        await request.send(sheet_picture(request.t, png))

    @on_tap(OWN_PADS.action)
    async def list_own(self, request: Request, tap: Tap) -> None:
        pads = await self.pads.unfinished(request.guild_id, request.user_id)
        await request.update(own_pads(request.t, pads, request.channel_id))

    async def openings(self, request: Request) -> list[Opening]:
        pads = await self.pads.open_for(request.guild_id, request.user_id)
        return [among_my_games(request.t, pad, request.user_id, request.channel_id) for pad in pads]

    @on_tap("pad_show")
    async def show_again(self, request: Request, tap: Tap) -> None:
        pad = await self._here(request, tap)
        pad.require_user(request.user_id)
        await self.display.post_again(request, pad)

    @on_tap("pad_discard")
    async def discard(self, request: Request, tap: Tap) -> None:
        if tap.choice != SURE:
            pad = await self.pads.get(tap.target)
            pad.require_user(request.user_id)
            await request.update(discarding(request.t, pad))
            return
        pad = await self.pads.discard(tap.target, request.user_id)
        try:
            await self.list_own(request, tap)
        finally:
            await self.display.remove(pad)

    async def _here(self, request: Request, tap: Tap) -> Pad:
        pad = await self.pads.get(tap.target)
        if pad.place.channel_id != request.channel_id:
            raise Refusal(DEAD_BUTTON)
        return pad

    def _check_place(self, request: Request) -> None:
        """A pad answers only taps, and so needs no permission in its channel."""
        permissions.require_membership(request.interaction)
        permissions.require_allowed(self.servers.of(request.guild_id), request.place)


async def setup(core: Core) -> None:
    pads = Pads(core.database, core.clock, core.alarm, core.hooks.on_result)
    display = PadDisplay(pads, core.api, core.clock, core.faces, core.worker)
    cog = ScorePadCog(core.reception, core.games, pads, display, core.servers, core.api, core.worker)
    core.hooks.on_start.append(pads.start)
    core.hooks.on_void.append(display.show_void)
    core.hooks.openings.append(cog.openings)
    await core.add(cog)
