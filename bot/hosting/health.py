"""Serves /health and /metrics from the bot's own event loop, so that a stuck bot fails the check."""

import contextlib
import logging
import math
from collections import Counter
from collections.abc import AsyncIterator, Iterator

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from bot.app import Adut
from bot.games.registry import GAMES
from bot.hosting.errors import CannotRun

log = logging.getLogger(__name__)


class Health:
    bot: Adut | None = None

    @property
    def is_connected(self) -> bool:
        return self.bot is not None and not self.bot.timers.has_outage

    @property
    def is_writable(self) -> bool:
        return self.bot is None or not self.bot.database.is_failing

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("adut_connected", "1 while Discord can reach the bot", self.is_connected)
        yield GaugeMetricFamily("adut_database_writable", "0 if the last write failed", self.is_writable)
        if self.bot is None:
            return
        yield GaugeMetricFamily("adut_servers", "Servers that the bot is in", len(self.bot.guilds))
        if math.isfinite(latency := self.bot.latency):
            yield GaugeMetricFamily("adut_gateway_latency_seconds", "The last heartbeat's trip", latency)

        counts = Counter((table.setup.game.name, table.match is not None) for table in self.bot.tables.all())
        tables = GaugeMetricFamily("adut_tables", "Open tables", labels=["game", "state"])
        for game in GAMES:
            tables.add_metric([game, "lobby"], counts[game, False])
            tables.add_metric([game, "playing"], counts[game, True])
        yield tables

        requests = CounterMetricFamily("adut_requests", "Requests made of Discord", labels=["budget"])
        for budget in ("limited", "exempt"):
            requests.add_metric([budget], self.bot.api.requests[budget])
        yield requests

    @contextlib.asynccontextmanager
    async def served(self, host: str, port: int) -> AsyncIterator[None]:
        registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)

        async def metrics(request: web.Request) -> web.Response:
            return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

        app = web.Application()
        app.add_routes([web.get("/health", self._answer), web.get("/metrics", metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                raise CannotRun(
                    f"Port {port} of {host} cannot be opened ({error.strerror or error}); "
                    "choose another ADUT_HEALTH_PORT or ADUT_HEALTH_HOST."
                ) from None
            log.info("Serving /health and /metrics on port %d of %s", port, host)
            yield
        finally:
            await runner.cleanup()

    async def _answer(self, request: web.Request) -> web.Response:
        if not self.is_connected:
            return web.Response(status=503, text="not connected to Discord\n")
        if not self.is_writable:
            return web.Response(status=503, text="the database cannot be written\n")
        return web.Response(text="ok\n")
