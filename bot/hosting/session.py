"""Keeps the bot logged in until it is told to stop."""

import asyncio
import contextlib
import itertools
import logging

import aiohttp
import discord

from bot.app import Adut
from bot.hosting import backoff, token, tuning
from bot.hosting.errors import CannotRun
from bot.hosting.health import Health
from bot.hosting.logs import cause_of
from bot.hosting.stopping import Stop
from bot.settings import Settings

log = logging.getLogger(__name__)

# Nobody can feel this gap, and moves that are committed and drawn together cost less CPU each.
_COMMIT_GAP_SECONDS = 0.06
# This limit covers loading the tables too. discord.py would wait five minutes for each reply.
_LOGIN_SECONDS = 120
_UNAUTHORIZED = 401
_AUTHENTICATION_FAILED = 4004
_CONNECTION_ERRORS = (
    OSError,
    aiohttp.ClientError,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
    discord.HTTPException,
    discord.LoginFailure,
)


class Session:
    def __init__(self, settings: Settings, stop: Stop) -> None:
        self._settings = settings
        self._stop = stop
        self._health = Health()
        self.was_ready = False

    async def run(self, delay: float) -> None:
        host, port = self._settings.health_host, self._settings.health_port
        async with self._health.served(host, port) if port else contextlib.nullcontext():
            await self._pause(delay)
            await self._stay_connected()

    async def _stay_connected(self) -> None:
        loop, failures = asyncio.get_running_loop(), itertools.count(1)
        while not self._stop.is_asked:
            started = loop.time()
            try:
                await self._run_bot()
                cause = "it closed the connection"
            except _CONNECTION_ERRORS as error:
                if _is_rejection(error):
                    raise CannotRun(token.rejected(self._settings)) from None
                cause = cause_of(error)
            if loop.time() - started > backoff.STEADY_SECONDS:
                failures = itertools.count(1)
            if not self._stop.is_asked:
                delay = backoff.delay_after(next(failures))
                log.warning("Discord cannot be reached (%s); trying again in %.0f s", cause, delay)
                await self._pause(delay)

    async def _run_bot(self) -> None:
        """Makes a new bot each time, since one that was closed cannot start again."""
        commit_gap = _COMMIT_GAP_SECONDS if self._settings.pace_seconds else 0
        bot = self._health.bot = Adut(
            self._settings,
            caller_holds_lock=True,
            commit_gap=commit_gap,
            is_cpu_short=tuning.CpuGauge().is_short,
        )
        bot.add_listener(self._ready, "on_ready")
        async with bot:
            running = asyncio.create_task(self._connect(bot))
            stopping = asyncio.create_task(self._stop.wait())
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            stopping.cancel()
            if running.done():
                running.result()
            else:
                log.info("Stopping once the moves under way are finished")
                running.cancel()

    async def _connect(self, bot: Adut) -> None:
        async with asyncio.timeout(_LOGIN_SECONDS):
            await bot.login(self._settings.token.get_secret_value())
            limits = await bot.fetch_session_start_limits()
        if delay := backoff.delay_within(limits):
            log.warning("Only %d of today's logins are left; waiting %.0f s", limits.remaining, delay)
            await asyncio.sleep(delay)
        await bot.connect()

    async def _ready(self) -> None:
        if not self.was_ready:
            tuning.freeze_loaded()
        self.was_ready = True
        log.info("Adut is ready")

    async def _pause(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._stop.wait(), seconds)


def _is_rejection(error: BaseException) -> bool:
    if isinstance(error, discord.ConnectionClosed):
        return error.code == _AUTHENTICATION_FAILED
    statuses = [getattr(one, "status", None) for one in (error, error.__cause__)]
    return isinstance(error, discord.LoginFailure) or _UNAUTHORIZED in statuses
