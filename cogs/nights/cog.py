"""/night, and the buttons of a card night."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.handlers import DEAD_BUTTON, AdutCog, answered, on_tap
from bot.commands.options import offer_games, one_of, preset_named, preset_suggestions
from bot.core import Core
from bot.delivery import permissions
from bot.delivery.request import Request
from bot.delivery.sight import Sights
from bot.engine.game import Games
from bot.hooks import Opening
from bot.preferences import ServerSettings
from bot.screens.taps import Tap
from bot.services.settings import SavedSettings
from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.nights.displays import NightDisplays
from cogs.nights.events_cog import NightEventsCog
from cogs.nights.model import people
from cogs.nights.model.night import MOST_ROUNDS, USUAL_ROUNDS, Entrant, Night, Outcome, Stage
from cogs.nights.model.when import LONGEST_TEXT, TIMESTAMP, full_time
from cogs.nights.open_menus import OpenMenus
from cogs.nights.posting import NEEDED, NightPosts, may_mention
from cogs.nights.results import NightResults
from cogs.nights.runner import NightRunner
from cogs.nights.screens import menus
from cogs.nights.screens.message import names_everyone
from cogs.nights.screens.openings import planned_nights
from cogs.nights.service import Nights, Wish

_USUAL_HOURS = ("19:00", "20:00", "21:00")


@dataclass
class NightsCog(AdutCog):
    games: Games
    nights: Nights
    runner: NightRunner
    displays: NightDisplays
    open_menus: OpenMenus
    servers: SavedSettings[ServerSettings]
    sights: Sights

    def __post_init__(self) -> None:
        offer_games(self.plan, self.games)

    @app_commands.command(name="night", description=N_("Plan a card night, with a sign-up and rounds"))
    @app_commands.guild_only()
    @app_commands.describe(
        game=N_("Which game to play"),
        when=N_("Such as 20:00, tomorrow 19:30, friday 20:00 or 25.12. 19:30"),
        rounds=N_("How many games each person plays; 3 unless you say"),
        preset=N_("A ready-made set of rules; a short one unless you say"),
        role=N_("A role to ping"),
        weekly=N_("Repeat it every week"),
    )
    @answered
    async def plan(
        self,
        request: Request,
        game: str,
        when: str,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] = USUAL_ROUNDS,
        preset: str | None = None,
        role: discord.Role | None = None,
        weekly: bool = False,
    ) -> None:
        self._check_place(request)
        if role:
            _check_role(request.interaction, role)
        chosen = self.games[game]
        wish = Wish(
            chosen, when, rounds, preset_named(request.t, chosen, preset), role.id if role else 0, weekly
        )
        night = await self.nights.plan(request.place, request.user_id, request.t.language, wish)
        try:
            await self.displays.message_of(night).answer_afresh(request)
        finally:
            self.runner.wake(night)
        if self.servers.of(request.guild_id).chosen_zone is None and not TIMESTAMP.fullmatch(when):
            await request.send(menus.zone_note(request.t, night))

    @plan.autocomplete("when")
    async def suggest_times(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        t, guild_id, choices = self.reception.translator_for(interaction), interaction.guild_id or 0, []
        for text in [typed] if typed.strip() else _USUAL_HOURS:
            try:
                times = self.nights.readings(text, guild_id, t.language)
            except Refusal as refusal:
                cause = menus.no_suggestion(t, refusal, self.servers.of(guild_id).zone)
                return [Choice(name=cause, value=text[:LONGEST_TEXT])]
            choices += [Choice(name=menus.suggestion(t, at), value=full_time(at.timestamp())) for at in times]
        return choices

    @plan.autocomplete("preset")
    async def suggest_presets(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        game = self.games.get(interaction.namespace.game)
        return preset_suggestions(self.reception.translator_for(interaction), game, typed)

    @on_tap("night_in", "night_here")
    async def come(self, request: Request, tap: Tap) -> None:
        await self.sights.require(request, self.nights.get(tap.target).place)
        seat = request.person
        person = Entrant(request.user_id, seat.name, seat.language, seat.only_card)
        if tap.action == "night_in" and self.nights.get(tap.target).stage is Stage.SIGN_UP:
            night = await self.nights.change(tap.target, people.sign_up, person)
        else:
            night = await self.runner.arrive(tap.target, person)
        await self._answer(request, night)

    @on_tap("night_out")
    async def go(self, request: Request, tap: Tap) -> None:
        await self._answer(request, await self.nights.change(tap.target, people.leave, request.user_id))

    @on_tap("night_standings")
    async def show_standings(self, request: Request, tap: Tap) -> None:
        await request.send(
            menus.standings_page(request.t, self.nights.get(tap.target), request.user_id, None)
        )

    @on_tap("night_page")
    async def turn_page(self, request: Request, tap: Tap) -> None:
        night = self.nights.get(tap.target)
        await request.update(menus.standings_page(request.t, night, request.user_id, tap.number))

    @on_tap("night_manage", "night_menu", "night_ask_cancel", "night_move")
    async def manage(self, request: Request, tap: Tap) -> None:
        night = self.nights.get(tap.target)
        people.require_organiser(night, _asker(request))
        if tap.action == "night_manage":
            await self.open_menus.send(request, night)
        elif tap.action == "night_move" and not night.rounds:
            await request.ask(menus.move_form(request.t, night))
        elif tap.action == "night_ask_cancel":
            self.open_menus.release(request)
            await request.update(menus.cancel_question(request.t, night))
        else:
            await self.open_menus.update(request, night)

    @on_tap("night_hurry")
    async def hurry(self, request: Request, tap: Tap) -> None:
        night = await self.nights.change(tap.target, people.hurry, _asker(request), one_of(Stage, tap.choice))
        await self.open_menus.update(request, night)

    @on_tap("night_moved")
    async def move(self, request: Request, tap: Tap) -> None:
        starts_at = self.nights.read_time(request.typed, request.place.guild_id, request.t.language)
        if (night := self.nights.get(tap.target)).weekly:
            people.require_organiser(night, _asker(request))
            self.open_menus.release(request)
            await request.update(menus.move_question(request.t, night, starts_at))
        else:
            await self._move(request, night.id, starts_at, None)

    @on_tap("night_move_once", "night_move_series")
    async def move_weekly(self, request: Request, tap: Tap) -> None:
        if not tap.choice.isdecimal():
            raise Refusal(DEAD_BUTTON)
        zone = self.servers.of(request.place.guild_id).time_zone
        await self._move(
            request, tap.target, int(tap.choice), zone if tap.action == "night_move_series" else None
        )

    @on_tap("night_cancel")
    async def cancel(self, request: Request, tap: Tap) -> None:
        night = await self.nights.change(
            tap.target, people.cancel, _asker(request), tap.choice == menus.FOR_GOOD
        )
        await self.open_menus.update(request, night)

    async def _move(self, request: Request, night_id: int, starts_at: float, series_zone: str | None) -> None:
        night = await self.nights.change(night_id, people.move, _asker(request), starts_at, series_zone)
        await self.open_menus.update(request, night, request.t("The night is moved."))

    async def _answer(self, request: Request, night: Night) -> None:
        """The night's message is answer enough, as long as it can show their name."""
        is_on_it = request.message_id == night.message_id
        if not is_on_it or night.rounds or not names_everyone(request.t, night):
            # One answer must do: a crowd's follow-ups would use up the server's limit before the deal.
            await request.send(menus.whereabouts(request.t, night, request.user_id))
        elif not night.outcome:
            await self.displays.message_of(night).answer(request)

    def _check_place(self, request: Request) -> None:
        place = request.place
        permissions.require_membership(request.interaction)
        permissions.require_allowed(self.servers.of(place.guild_id), place)
        channel = request.interaction.channel
        if not isinstance(channel, discord.TextChannel) or channel.is_news():
            raise Refusal(N_("Each table of a night gets a thread, so plan it in an ordinary text channel."))
        if lacking := permissions.missing(request.interaction.app_permissions, NEEDED):
            raise permissions.MissingPermissions(lacking)


def _asker(request: Request) -> people.Asker:
    held = request.interaction.permissions
    return people.Asker(request.user_id, held.manage_guild or held.administrator)


def _check_role(interaction: discord.Interaction, role: discord.Role) -> None:
    if not may_mention(role, interaction.permissions):
        raise Refusal(N_("You may not mention that role, so I cannot ping it for you."))
    if not may_mention(role, interaction.app_permissions):
        raise Refusal(
            N_("I may not mention that role. Someone who manages the server can let anyone mention it.")
        )


async def setup(core: Core) -> None:
    nights = Nights(core.database, core.clock, core.servers)
    displays = NightDisplays(
        nights, core.api, core.announcer, core.clock, core.worker, core.displays.merges_edits
    )
    posts = NightPosts(core.client, core.api, core.announcer, core.preferences)
    runner = NightRunner(nights, core.tables, core.timers, core.database, core.clock, core.alarm, posts)
    results, open_menus = NightResults(core.database), OpenMenus(nights, core.api, core.alarm)

    def tell_of_result(night: Night) -> None:
        if night.outcome is Outcome.PLAYED:
            for listener in core.hooks.on_result:
                core.clock.spawn(listener(night.place.guild_id))

    async def openings(request: Request) -> list[Opening]:
        return planned_nights(request.t, nights.all(), request.guild_id, request.user_id)

    nights.watch(tell_of_result)
    nights.watch(displays.night_changed)
    nights.watch(open_menus.night_changed)
    nights.watch(runner.wake)
    core.tables.watch(runner.table_changed)
    core.hooks.week_sections.append(results)
    core.hooks.stats_sections.append(results.stats_section)
    core.hooks.on_start.append(nights.load)
    core.hooks.openings.append(openings)
    core.hooks.before_erasing.append(nights.forget)
    await core.add(
        NightsCog(
            core.reception, core.games, nights, runner, displays, open_menus, core.servers, core.sights
        ),
        NightEventsCog(core.client, core.clock, nights, runner, displays),
    )
