"""Where every interaction arrives. Whatever its handler does, it gets an answer."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import discord
from discord import app_commands

from bot.clock import Clock
from bot.delivery.api import Api
from bot.delivery.dm_refusals import DmRefusals
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.request import Request
from bot.preferences import Preferences
from bot.screens.layout import refused
from bot.services.settings import SavedSettings
from bot.tables.table import Table
from bot.text.language import N_, Translator, language_for_locale, translator
from bot.text.refusals import Refusal
from bot.workers import asker

log = logging.getLogger(__name__)

TAPS_A_SECOND = 10
TAP_BURST = 60
_DEFER_AFTER_SECONDS = 2
_PEOPLE_REMEMBERED = 20_000


@dataclass
class Reception:
    _api: Api
    _clock: Clock
    _preferences: SavedSettings[Preferences]
    _dm_refusals: DmRefusals
    _keep_token: Callable[[Request], None]
    _rested_at: dict[int, float] = field(default_factory=dict)

    async def serve(
        self, interaction: discord.Interaction, handler: Callable[[Request], Awaitable[None]]
    ) -> None:
        self._clock.catch_up(interaction.created_at.timestamp())
        request = Request(interaction, self._api, self._clock, self._preferences.of(interaction.user.id))
        asker.set(request.user_id)
        # Clock.after fires nothing once the bot is stopping, but the handler still runs then.
        watchdog = asyncio.get_running_loop().call_later(
            _DEFER_AFTER_SECONDS, lambda: asyncio.create_task(self._clock.run(_quietly(request.defer())))
        )
        try:
            await self._clock.run(_quietly(self._handle(request, handler)))
        finally:
            watchdog.cancel()

    async def answer_failed_command(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answers a command that never reached its handler."""

        async def fail(request: Request) -> None:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await self.serve(interaction, fail)
        else:
            log.error("Autocomplete failed", exc_info=error)

    def translator_for(self, interaction: discord.Interaction) -> Translator:
        """Returns the asker's language for an option's suggestions, which get no Request."""
        chosen = self._preferences.of(interaction.user.id).language
        return translator(chosen or language_for_locale(interaction.locale.value))

    def table_changed(self, before: Table | None, after: Table) -> None:
        if before and before.match is not after.match:
            for seat in after.seats:
                self.forgive(seat.user_id or 0)

    def forgive(self, user_id: int) -> None:
        """Resets a person's flood count, since taps that keep a game moving are no flood."""
        self._rested_at.pop(user_id, None)

    async def _handle(self, request: Request, handler: Callable[[Request], Awaitable[None]]) -> None:
        try:
            self._admit(request.user_id)
            await handler(request)
            await request.defer()
            self._keep_token(request)
        except Refusal as refusal:
            await request.send(refused(request.t, refusal))
        except Exception as error:
            is_lost = isinstance(error, Undelivered) and error.failure is not Failure.REJECTED
            if is_lost and request.is_answered:
                raise
            incident = secrets.token_hex(4)
            log.exception("Error %s while answering an interaction", incident)
            apology = request.t("Sorry, something went wrong. Error id: {id}", id=f"`{incident}`")
            await request.tell(apology)
        await self._dm_refusals.explain(request.user_id, request.t, request.send)

    def _admit(self, user_id: int) -> None:
        if self._clock.stopped:
            raise Refusal(N_("The bot is restarting. Your game is safe: try again in a moment."))
        # Each tap pushes back the time at which a person counts as rested.
        now = self._clock.steady()
        rested_at = max(now, self._rested_at.get(user_id, now)) + 1 / TAPS_A_SECOND
        if rested_at - now > TAP_BURST / TAPS_A_SECOND:
            raise Refusal(N_("That is too fast. Wait a moment, then try again."))
        if len(self._rested_at) > _PEOPLE_REMEMBERED:
            self._rested_at = {user: at for user, at in self._rested_at.items() if at > now}
        self._rested_at[user_id] = rested_at


async def _quietly(answering: Awaitable[None]) -> None:
    try:
        await answering
    except Undelivered as error:
        level = logging.ERROR if error.failure is Failure.REJECTED else logging.WARNING
        log.log(level, "An answer did not reach Discord (%s)", error)
