"""One shard's gateway: hello, identify, heartbeats, and resuming with a replay of what was missed."""

import asyncio
import contextlib
import secrets
from collections import deque
from collections.abc import Mapping
from typing import Any

import orjson
from aiohttp import WSMsgType, web

from tests.loopback.calls import World

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_EVENTS_KEPT = 2000


class Gateway:
    def __init__(self, world: World) -> None:
        self._world = world
        self.url = ""
        self.connected = asyncio.Event()
        """Set from READY or RESUMED until the connection ends."""
        self.logins = 0
        self.resumes = 0
        self._session: str | None = None
        self._sequence = 0
        self._sent: deque[tuple[int, bytes]] = deque(maxlen=_EVENTS_KEPT)
        self._outbox: asyncio.Queue[bytes] | None = None
        self._transport: asyncio.Transport | None = None

    def dispatch(self, event: str, payload: Mapping[str, Any]) -> None:
        """With no connection it is kept for a resume; a new login never sees it."""
        self._sequence += 1
        frame = orjson.dumps({"op": _DISPATCH, "t": event, "s": self._sequence, "d": payload})
        self._sent.append((self._sequence, frame))
        if self._outbox:
            self._outbox.put_nowait(frame)

    def drop(self, *, resumable: bool = True) -> None:
        """Cuts the connection without a word, as a network does."""
        if not resumable:
            self._session = None
        if self._transport:
            self._transport.abort()
        self._detach()

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        outbox: asyncio.Queue[bytes] = asyncio.Queue()
        outbox.put_nowait(orjson.dumps({"op": _HELLO, "d": {"heartbeat_interval": 41_250}}))
        writer = asyncio.create_task(_write(socket, outbox))
        try:
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    self._receive(orjson.loads(message.data), outbox, request)
        finally:
            writer.cancel()
            if self._outbox is outbox:
                self._detach()
        return socket

    def _receive(
        self, message: dict[str, Any], outbox: asyncio.Queue[bytes], request: web.BaseRequest
    ) -> None:
        op, data = message["op"], message["d"]
        if op == _HEARTBEAT:
            # One that comes before discord.py has noted the time of sending reads as a whole interval late.
            asyncio.get_running_loop().call_later(
                0.1, outbox.put_nowait, orjson.dumps({"op": _HEARTBEAT_ACK})
            )
        elif op == _RESUME and not self._can_resume(data):
            outbox.put_nowait(orjson.dumps({"op": _INVALID_SESSION, "d": False}))
        elif op in (_IDENTIFY, _RESUME):
            self._outbox, self._transport = outbox, request.transport
            if op == _IDENTIFY:
                self._log_in()
            else:
                for sequence, frame in self._sent:
                    if sequence > data["seq"]:
                        outbox.put_nowait(frame)
                self.resumes += 1
                self.dispatch("RESUMED", {})
            self.connected.set()

    def _can_resume(self, data: dict[str, Any]) -> bool:
        is_ours = self._session is not None and data["session_id"] == self._session
        return is_ours and self._sequence - (data["seq"] or 0) <= len(self._sent) and bool(data["seq"])

    def _log_in(self) -> None:
        self.logins += 1
        self._session, self._sequence = secrets.token_hex(8), 0
        self._sent.clear()
        (user, application_id), guilds = self._world.identity(), self._world.guilds()
        ready = {
            "v": 10,
            "user": user,
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": self._session,
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": str(application_id), "flags": 0},
        }
        self.dispatch("READY", ready)
        for guild in guilds:
            self.dispatch("GUILD_CREATE", {**guild, "unavailable": False})

    def _detach(self) -> None:
        self._outbox = self._transport = None
        self.connected.clear()


async def _write(socket: web.WebSocketResponse, outbox: asyncio.Queue[bytes]) -> None:
    with contextlib.suppress(ConnectionError):
        while True:
            await socket.send_frame(await outbox.get(), WSMsgType.TEXT)
