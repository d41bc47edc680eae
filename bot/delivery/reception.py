"""Where every interaction arrives. Whatever its handler does, it gets an answer."""

import logging
import secrets
from collections.abc import Awaitable, Callable

import discord

from bot.clock import Clock
from bot.delivery.api import Api
from bot.delivery.dm_refusals import DmRefusals
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.request import Request
from bot.preferences import Preferences
from bot.store.choices import ChoiceStore
from bot.tables.table import Table
from bot.text.language import N_
from bot.text.refusals import Refusal

log = logging.getLogger(__name__)

TAPS_A_SECOND = 10
TAP_BURST = 60
_DEFER_AFTER_SECONDS = 2
_PEOPLE_REMEMBERED = 20_000


class Reception:
    def __init__(
        self, api: Api, clock: Clock, preferences: ChoiceStore[Preferences], dm_refusals: DmRefusals
    ) -> None:
        self._api = api
        self._clock = clock
        self._preferences = preferences
        self._dm_refusals = dm_refusals
        self._rested_at: dict[int, float] = {}

    async def serve(
        self, interaction: discord.Interaction, handler: Callable[[Request], Awaitable[None]]
    ) -> None:
        language = self._preferences.of(interaction.user.id).language
        request = Request(interaction, self._api, self._clock.now(), language)
        watchdog = self._clock.after(_DEFER_AFTER_SECONDS, lambda: _quietly(request.defer()))
        try:
            await self._clock.run(_quietly(self._handle(request, handler)))
        finally:
            watchdog.cancel()

    def table_changed(self, before: Table | None, after: Table) -> None:
        """Taps that keep a game moving are no flood, however fast they come."""
        if before and before.match is not after.match:
            for seat in after.seats:
                self._rested_at.pop(seat.user_id or 0, None)

    async def _handle(self, request: Request, handler: Callable[[Request], Awaitable[None]]) -> None:
        try:
            self._admit(request.user_id)
            await handler(request)
        except Refusal as refusal:
            await request.tell(refusal.words(request.t))
        except Exception as error:
            if isinstance(error, Undelivered) and request.is_answered:
                raise
            incident = secrets.token_hex(4)
            log.exception("Error %s while answering an interaction", incident)
            apology = request.t("Sorry, something went wrong. Error id: {id}", id=f"`{incident}`")
            await request.tell(apology)
        await request.defer()
        await self._dm_refusals.explain(request.user_id, request.t, request.send)

    def _admit(self, user_id: int) -> None:
        if self._clock.stopped:
            raise Refusal(N_("The bot is restarting. Your game is safe: try again in a moment."))
        # Each tap pushes back the time at which a person counts as rested.
        now = self._clock.now()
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
