"""Every request that Adut makes of Discord.

This is the one module that uses discord.py's request layer instead of its models. Layouts are already JSON
and nothing reads the replies, so building views and messages would only cost time, and park a task each.
"""

import asyncio
import base64
import contextlib
import hashlib
import io
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from enum import IntEnum
from typing import Any, NamedTuple

import aiohttp
import discord
import orjson
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.clock import MINUTE
from bot.delivery.budget import Budget
from bot.delivery.failures import Failure, Undelivered, undelivered
from bot.ui.layout import Layout

log = logging.getLogger(__name__)

ORIGINAL = "@original"
# Discord's 15 minutes, less the time that a request may be on its way.
TOKEN_SECONDS = 15 * MINUTE - 20
_TIMEOUT_SECONDS = 10
_EPHEMERAL = 1 << 6
_COMPONENTS_V2 = 1 << 15
_PUBLIC_THREAD = 11
_LAST_SNOWFLAKE = 2**63 - 1


class Answer(IntEnum):
    MESSAGE = 4
    THINKING = 5
    UPDATE_LATER = 6
    UPDATE = 7


class Token(NamedTuple):
    value: str
    expires_at: float


class Handle(NamedTuple):
    """The way to edit a message without spending the budget, while the token lives."""

    token: Token
    reference: str
    message_id: int


class Api:
    """Each method raises Undelivered if it fails."""

    def __init__(self, client: discord.Client, budget: Budget, on_bad_emoji: Callable[[], None]) -> None:
        self._client = client
        self._budget = budget
        self._on_bad_emoji = on_bad_emoji
        self._session: aiohttp.ClientSession | None = None
        self.requests: Counter[str] = Counter()

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    # With an interaction's token: exempt from the global limit.

    async def answer(
        self, interaction_id: int, token: Token, kind: Answer, layout: Layout | None, private: bool
    ) -> int:
        """Returns the new message's id, if the answer is one."""
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction_id, webhook_token=token.value)
        data = _message(layout, private) if layout else {"flags": _EPHEMERAL if private else 0}
        params = {"with_response": "1"} if kind is Answer.MESSAGE else None
        try:
            reply = await self._exempt(route, {"type": kind.value, "data": data}, layout, params)
        except Undelivered as error:
            if error.failure is not Failure.UNSURE:
                raise
            # An answer cannot be sent twice, but its token works only if it arrived.
            return int((await self._exempt(self._webhook("GET", token, f"/messages/{ORIGINAL}")))["id"])
        return int(reply["interaction"]["response_message_id"]) if params else 0

    async def follow_up(self, token: Token, layout: Layout, private: bool) -> Handle:
        reply = await self._exempt(self._webhook("POST", token), _message(layout, private), layout)
        return Handle(token, reply["id"], int(reply["id"]))

    async def edit_by_token(self, token: Token, reference: str, layout: Layout) -> int:
        route = self._webhook("PATCH", token, f"/messages/{reference}")
        return int((await self._exempt(route, _message(layout), layout))["id"])

    async def delete_by_token(self, token: Token, reference: str) -> None:
        await self._exempt(self._webhook("DELETE", token, f"/messages/{reference}"))

    # With the bot's token: each waits for its place in the budget.

    async def send(self, channel_id: int, layout: Layout, once: str) -> int:
        """For a few minutes, Discord answers a repeat of `once` with the first message, posting nothing."""
        nonce = hashlib.sha256(once.encode()).hexdigest()[:24]
        body = {**_message(layout), "nonce": nonce, "enforce_nonce": True}
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        return int((await self._limited(route, body, layout))["id"])

    async def edit(self, channel_id: int, message_id: int, layout: Layout) -> None:
        await self._limited(_message_route("PATCH", channel_id, message_id), _message(layout), layout)

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._limited(_message_route("DELETE", channel_id, message_id))

    async def messages_before(self, channel_id: int, message_id: int) -> list[dict[str, Any]]:
        """Up to a hundred, the newest first. Without Read Message History there are none."""
        route = Route("GET", "/channels/{channel_id}/messages", channel_id=channel_id)
        return list(await self._limited(route, params={"before": message_id, "limit": 100}))

    async def own_recent_messages(self, channel_id: int) -> list[dict[str, Any]]:
        own_id = str(self._client.user.id if self._client.user else 0)
        recent = await self.messages_before(channel_id, _LAST_SNOWFLAKE)
        return [message for message in recent if message["author"]["id"] == own_id]

    async def open_dm(self, user_id: int) -> int:
        return int(
            (await self._limited(Route("POST", "/users/@me/channels"), {"recipient_id": user_id}))["id"]
        )

    async def check_member(self, guild_id: int, user_id: int) -> None:
        await self._limited(
            Route("GET", "/guilds/{guild_id}/members/{user}", guild_id=guild_id, user=user_id)
        )

    async def create_thread(self, channel_id: int, name: str, first_member: int) -> int:
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel_id)
        body = {"name": name[:100], "type": _PUBLIC_THREAD, "auto_archive_duration": 1440}
        thread_id = int((await self._limited(route, body))["id"])
        path = "/channels/{channel_id}/thread-members/{user}"
        # This only puts the thread in their list; they get a link to it either way.
        with contextlib.suppress(Undelivered):
            await self._limited(Route("PUT", path, channel_id=thread_id, user=first_member))
        return thread_id

    async def list_emoji(self) -> dict[str, str]:
        """The application's emoji: ids by name."""
        return {one["name"]: one["id"] for one in (await self._limited(self._emoji("GET")))["items"]}

    async def create_emoji(self, name: str, png: bytes) -> str:
        image = "data:image/png;base64," + base64.b64encode(png).decode()
        return str((await self._limited(self._emoji("POST"), {"name": name, "image": image}))["id"])

    def _emoji(self, method: str) -> Route:
        return Route(method, "/applications/{application}/emojis", application=self._client.application_id)

    def _webhook(self, method: str, token: Token, tail: str = "") -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + tail
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token.value)

    async def _exempt(
        self, route: Route, body: Any = None, layout: Layout | None = None, params: Any = None
    ) -> Any:
        self.requests["exempt"] += 1
        if self._session is None:
            # Lanes cap what is in flight; a cap here would make taps queue behind edits.
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0),
                cookie_jar=aiohttp.DummyCookieJar(),
                timeout=aiohttp.ClientTimeout(total=None),  # `_await` sets a shorter one.
            )
        request = async_context.get().request
        if layout and layout.files:
            form, files = _form(body, layout)
            return await self._await(
                request(route, self._session, multipart=form, files=files, params=params)
            )
        return await self._await(request(route, self._session, payload=body, params=params))

    async def _limited(
        self, route: Route, body: Any = None, layout: Layout | None = None, params: Any = None
    ) -> Any:
        self.requests["limited"] += 1
        http = self._client.http
        options: dict[str, Any] = {"json": body} if body else {"params": params}
        if layout and layout.files:
            form, files = _form(body, layout)
            options = {"form": form, "files": files}
        try:
            async with self._budget.place():
                return await self._await(http.request(route, **options))
        except Undelivered as error:
            # discord.py shuts this gate while it sleeps off a global 429. Timed out there, it never reopens.
            if error.failure is Failure.UNSURE and http._global_over:
                http._global_over.set()
            raise

    async def _await(self, request: Awaitable[Any]) -> Any:
        try:
            # discord.py sets none, and sleeps through a 429 for as long as it is told.
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                return await request
        except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
            problem = undelivered(error)
        if problem.failure is Failure.REJECTED and "emoji" in str(problem).lower():
            log.warning("Discord refused a card emoji, so cards are plain text for now (%s)", problem)
            self._on_bad_emoji()
            problem.failure = Failure.UNSURE
        raise problem


def _message_route(method: str, channel_id: int, message_id: int) -> Route:
    path = "/channels/{channel_id}/messages/{message_id}"
    return Route(method, path, channel_id=channel_id, message_id=message_id)


def _message(layout: Layout, private: bool = False) -> dict[str, Any]:
    # Discord does not remember allowed_mentions across edits, so every request carries it.
    mentions = {"parse": [], "users": [str(user_id) for user_id in layout.pings]}
    body: dict[str, Any] = {"components": layout.components, "allowed_mentions": mentions}
    if layout.content is not None:
        body["content"] = layout.content
    if flags := (_COMPONENTS_V2 if layout.content is None else 0) | (_EPHEMERAL if private else 0):
        body["flags"] = flags
    # Sent when empty too, or an edit would keep the picture of the layout before.
    body["attachments"] = [{"id": at, "filename": name} for at, (name, _) in enumerate(layout.files)]
    return body


def _form(body: Any, layout: Layout) -> tuple[list[dict[str, Any]], list[discord.File]]:
    files = [discord.File(io.BytesIO(data), name) for name, data in layout.files]
    form: list[dict[str, Any]] = [{"name": "payload_json", "value": orjson.dumps(body).decode()}]
    form += [
        {
            "name": f"files[{at}]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for at, file in enumerate(files)
    ]
    return form, files
