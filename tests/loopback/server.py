"""The HTTP side: each request passes the limits and the faults, and then the world answers it."""

import asyncio
from collections import Counter
from functools import partial
from ssl import SSLContext
from typing import Self
from urllib.parse import unquote

import orjson
from aiohttp import BodyPartReader, web

from tests.loopback.calls import Call, Reply, World
from tests.loopback.faults import Faults
from tests.loopback.gateway import Gateway
from tests.loopback.limits import RateLimits

_PREFIX = "/api/v10"


class Server:
    def __init__(
        self, world: World, *, latency: float = 0, faults: Faults | None = None, tls: SSLContext | None = None
    ) -> None:
        """A request takes effect as it arrives, and its reply leaves `latency` seconds later."""
        self.world = world
        self.latency = latency
        self.faults = faults
        self.gateway = Gateway(world)
        self.limits = RateLimits(world.server_of)
        self.port = 0
        self._tls = tls
        self.requests: Counter[str] = Counter()
        """How many were "exempt", and how many "limited"."""
        self.statuses: Counter[int] = Counter()
        self.unacknowledged = 0
        """Requests that have just taken effect, and whose reply is about to leave."""
        self._runner = web.ServerRunner(
            web.Server(self._serve, handler_cancellation=True, access_log=None), shutdown_timeout=0.1
        )

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024, ssl_context=self._tls).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"{'wss' if self._tls else 'ws'}://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    async def _serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if not request.path.startswith(_PREFIX):
            return await self.gateway.serve(request)
        try:
            call = await _read(request)
        except ConnectionError:
            return web.Response(status=400)  # The bot died halfway through sending it.
        self.requests["exempt" if call.is_exempt else "limited"] += 1
        reply = self._reply_to(call)
        if reply is None:
            return await asyncio.Future[web.Response]()  # Cancelled when the bot hangs up.
        if self.latency:
            self.unacknowledged += reply.status < 300
            try:
                await asyncio.sleep(self.latency)
            finally:
                self.unacknowledged -= reply.status < 300
        status = 204 if reply.body is None else reply.status
        self.statuses[status] += 1
        body = reply.body if isinstance(reply.body, bytes | None) else orjson.dumps(reply.body)
        kind = {"Content-Type": "application/json"} if body else {}
        return web.Response(body=body, status=status, headers=(reply.headers or {}) | kind)

    def _reply_to(self, call: Call) -> Reply | None:
        admission = self.limits.admit(call)
        if admission.status == 429:
            return admission
        if call.path == "/gateway/bot":
            logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return Reply({"url": self.gateway.url, "shards": 1, "session_start_limit": logins})
        if self.faults and (fault := self.faults.pick(call)):
            return self.faults.strike(fault, call, partial(self.world.answer, call))
        reply = self.world.answer(call)
        return reply if reply.headers else reply._replace(headers=admission.headers)


async def _read(request: web.BaseRequest) -> Call:
    body, files = b"", []
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            assert isinstance(part, BodyPartReader)
            if part.filename:
                files.append((part.filename, bytes(await part.read())))
            else:
                body = await part.read()
    else:
        body = await request.read()
    path = unquote(request.path.removeprefix(_PREFIX))
    parts = path.strip("/").split("/")
    return Call(request.method, path, parts, orjson.loads(body) if body else None, dict(request.query), files)
