"""Sends requests within Discord's limits, gives each a timeout, and turns a failure into Undelivered.

The common requests have a method here. Other code passes its own discord.py call to `limited` or `exempt`.
"""

import asyncio
import contextlib
import hashlib
import io
import logging
from collections import Counter, UserString
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import ContextVar
from email.utils import parsedate_to_datetime
from functools import lru_cache, partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot.clock import MINUTE, Clock
from bot.delivery.budget import Budget, JobQueue
from bot.delivery.failures import Failure, Undelivered, undelivered
from bot.delivery.follow_ups import SpareFollowUps
from bot.screens.layout import Layout

log = logging.getLogger(__name__)

T = TypeVar("T")

# Discord's 15 minutes, less the time that a request may be on its way.
_TOKEN_SECONDS = 15 * MINUTE - 20
_REPLY_SECONDS = 10
# An upload gets as much more time as it would take on a line this slow.
_SLOWEST_BYTES_A_SECOND = 64 * 1024
_SMALLEST_UPLOAD_BYTES = 8 * 1024
# A block that does not say how long it lasts is tried again after this long.
_BLOCK_SECONDS = MINUTE
_PAGE = 100
# discord.py would escape the @ of a plain string.
_ORIGINAL = UserString("@original")
_USER_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py, {discord.__version__})"
_EXEMPT_IN_FLIGHT = 128
# These can use the whole budget, and are few enough that an urgent request never queues for long.
_LIMITED_IN_FLIGHT = 24

_timeout: ContextVar[asyncio.Timeout | None] = ContextVar("timeout", default=None)


class Token:
    """For 15 minutes, an interaction's token sends and edits its messages, outside the budget."""

    def __init__(self, interaction: discord.Interaction, clock: Clock) -> None:
        self.webhook = interaction.followup
        self.guild_id = interaction.guild_id or interaction.user.id
        self.expires_at = clock.steady() + _TOKEN_SECONDS
        self.original_id = interaction.message.id if interaction.message else 0
        """This is the message that the first answer made, or else the one that was tapped."""
        self._clock = clock

    @property
    def is_alive(self) -> bool:
        return self._clock.steady() < self.expires_at

    def name_for(self, message_id: int) -> Any:
        """Returns the message's name in a URL. Discord documents ids there only for follow-ups.

        discord.py's own call for the original needs the whole Interaction, which is too heavy to keep.
        """
        return _ORIGINAL if message_id == self.original_id else message_id


def request_hooks(clock: Clock) -> aiohttp.TraceConfig:
    """These name the bot, set its clock by Discord's, and time a request only while a reply is awaited.

    discord.py also sleeps inside a request: through a 429, and after one that empties its bucket. Cancelled
    there, it would forget the limit, or report a success as lost.
    """

    async def start(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        # Discord may block a request without it, and discord.py leaves it off those made with a token.
        if not request.headers.get("User-Agent", "").startswith("DiscordBot"):
            request.headers["User-Agent"] = _USER_AGENT
        if timeout := _running_timeout():
            timeout.reschedule(asyncio.get_running_loop().time() + _REPLY_SECONDS)

    async def allow_for_upload(_: object, __: object, sent: aiohttp.TraceRequestChunkSentParams) -> None:
        timeout = _running_timeout() if len(sent.chunk) >= _SMALLEST_UPLOAD_BYTES else None
        if timeout and (deadline := timeout.when()):
            timeout.reschedule(deadline + len(sent.chunk) / _SLOWEST_BYTES_A_SECOND)

    async def stop_timing(*_: object) -> None:
        if timeout := _running_timeout():
            timeout.reschedule(None)

    async def set_the_clock(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        # The login's reply is the first, so the time is right before anything is loaded, planned or deleted.
        with contextlib.suppress(KeyError, ValueError):
            clock.adjust(_time_of(request.response.headers["Date"]))

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(set_the_clock)
    trace.on_request_start.append(start)
    trace.on_request_chunk_sent.append(allow_for_upload)
    # Despite its name, this comes once, when the whole body has been read.
    trace.on_response_chunk_received.append(stop_timing)
    return trace


def _running_timeout() -> asyncio.Timeout | None:
    timeout = _timeout.get()
    return timeout if timeout and not timeout.expired() else None


@lru_cache(maxsize=1)
def _time_of(date: str) -> float:
    """All the replies of one second carry the same date."""
    return parsedate_to_datetime(date).timestamp()


def for_sending(layout: Layout) -> dict[str, Any]:
    # Discord does not remember allowed_mentions across edits, so every request carries it.
    mentions = discord.AllowedMentions(
        everyone=layout.pings_everyone,
        roles=list(map(discord.Object, layout.role_pings)) if layout.role_pings else False,
        users=list(map(discord.Object, layout.pings)),
    )
    arguments: dict[str, Any] = {"view": layout.view(), "allowed_mentions": mentions}
    if layout.content is not None:
        arguments["content"] = layout.content
    if layout.is_silent:
        arguments["silent"] = True
    if layout.files:
        arguments["files"] = [discord.File(io.BytesIO(data), name) for name, data in layout.files]
    return arguments


def for_editing(layout: Layout) -> dict[str, Any]:
    arguments = for_sending(layout)
    # This is given even when empty, or the picture of the layout before would stay.
    arguments["attachments"] = arguments.pop("files", [])
    arguments.pop("silent", None)
    # A classic message takes a layout only if its text is cleared in the same edit.
    arguments.setdefault("content", None)
    return arguments


async def keeping_the_text(layout: Layout, write: Callable[[Layout], Awaitable[T]]) -> T:
    """Writes the layout. If Discord refuses it, it is written again without its pictures."""
    try:
        return await write(layout)
    except Undelivered as error:
        if error.failure is not Failure.REJECTED or (plain := layout.without_pictures()) is None:
            raise
        log.warning("Discord refused a message with a picture, so it goes without (%s)", error)
        return await write(plain)


class Api:
    """Each method raises Undelivered if it fails."""

    def __init__(
        self,
        client: discord.Client,
        clock: Clock,
        on_bad_emoji: Callable[[], None],
        on_block: Callable[[float], None],
    ) -> None:
        """`on_block` is told how many seconds a block of our address will still last."""
        self._client = client
        self._budget = Budget(clock)
        self._on_bad_emoji = on_bad_emoji
        self._on_block = on_block
        self.exempt_queue = JobQueue(clock, _EXEMPT_IN_FLIGHT)
        self.limited_queue = JobQueue(clock, _LIMITED_IN_FLIGHT, gives_way_to=self.exempt_queue)
        self.spare_follow_ups = SpareFollowUps(clock)
        self.requests: Counter[str] = Counter()

    @property
    def is_blocked(self) -> bool:
        """Says whether Discord is refusing every request from our address."""
        return self._budget.seconds_held > 0

    # These requests use an interaction's token, and are exempt from the global limit.

    async def exempt(self, request: Coroutine[Any, Any, T]) -> T:
        if self.is_blocked:
            # It fails rather than waits, since its token may not outlast the block.
            request.close()
            raise Undelivered(Failure.UNSURE, "Discord has blocked this address")
        self.requests["exempt"] += 1
        return await self._await(request)

    async def follow_up(self, token: Token, layout: Layout, private: bool) -> int:
        send = partial(token.webhook.send, wait=True, ephemeral=private)
        return (await keeping_the_text(layout, lambda one: self.exempt(send(**for_sending(one))))).id

    async def edit_by_token(self, token: Token, message_id: int, layout: Layout) -> None:
        edit = partial(token.webhook.edit_message, token.name_for(message_id))
        await keeping_the_text(layout, lambda one: self.exempt(edit(**for_editing(one))))

    async def delete_by_token(self, token: Token, message_id: int) -> None:
        await self.exempt(token.webhook.delete_message(token.name_for(message_id)))

    # These requests use the bot's token, and each waits for its place in the budget.

    async def limited(self, request: Callable[[], Awaitable[T]]) -> T:
        self.requests["limited"] += 1
        async with self._budget.place():
            return await self._await(request())

    async def send(self, channel_id: int, layout: Layout, once: str, *, silent: bool = False) -> int:
        """For a few minutes, Discord answers a repeat of `once` with the first message, posting nothing."""
        nonce = hashlib.sha256(once.encode()).hexdigest()[:24]
        send = partial(self._client.get_partial_messageable(channel_id).send, nonce=nonce, silent=silent)
        return (await keeping_the_text(layout, lambda one: self.limited(lambda: send(**for_sending(one))))).id

    async def edit(self, channel_id: int, message_id: int, layout: Layout) -> None:
        edit = self._message(channel_id, message_id).edit
        await keeping_the_text(layout, lambda one: self.limited(lambda: edit(**for_editing(one))))

    async def remove_buttons(self, channel_id: int, message_id: int) -> None:
        """Leaves a classic message only its text."""
        edit = self._message(channel_id, message_id).edit
        await self.limited(lambda: edit(view=None, allowed_mentions=discord.AllowedMentions.none()))

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self.limited(self._message(channel_id, message_id).delete)

    async def own_messages(self, channel_id: int, near: int = 0) -> list[discord.Message]:
        """Returns the bot's messages from the latest page of history, and from around a buried `near`."""
        channel = self._client.get_partial_messageable(channel_id)

        async def page(around: discord.Object | None) -> list[discord.Message]:
            return [message async for message in channel.history(limit=_PAGE, around=around)]

        found = await self.limited(partial(page, None))
        if len(found) == _PAGE and 0 < near < found[_PAGE // 2].id:
            found += await self.limited(partial(page, discord.Object(near)))
        return [message for message in found if message.author == self._client.user]

    async def open_dm(self, user_id: int) -> int:
        return (await self.limited(lambda: self._client.create_dm(discord.Object(user_id)))).id

    async def check_member(self, guild_id: int, user_id: int) -> None:
        if guild := self._client.get_guild(guild_id):
            await self.limited(lambda: guild.fetch_member(user_id))

    async def create_thread(self, channel_id: int, name: str, first_member: int | None = None) -> int:
        channel = self._client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise Undelivered(Failure.FORBIDDEN, "this kind of channel has no threads")
        kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
        thread = await self.limited(
            lambda: channel.create_thread(name=name[:100], type=kind, auto_archive_duration=1440)
        )
        # This only puts the thread in their list; they get a link to it either way.
        if first_member:
            with contextlib.suppress(Undelivered):
                await self.limited(lambda: thread.add_user(discord.Object(first_member)))
        return thread.id

    async def list_emoji(self) -> dict[str, int]:
        """Returns the ids of the application's emoji, by name."""
        return {one.name: one.id for one in await self.limited(self._client.fetch_application_emojis)}

    async def create_emoji(self, name: str, png: bytes) -> int:
        return (await self.limited(lambda: self._client.create_application_emoji(name=name, image=png))).id

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _await(self, request: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(None) as timeout:
                _timeout.set(timeout)
                return await request
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            problem = undelivered(error)
            if isinstance(error, discord.HTTPException) and _is_block(error):
                seconds = _retry_after(error) or _BLOCK_SECONDS
                if not self.is_blocked:
                    log.warning("Discord has blocked this address, so nothing is sent for %d s", seconds)
                self._budget.hold(seconds)
                self._on_block(self._budget.seconds_held)
        finally:
            _timeout.set(None)
        if problem.failure is Failure.REJECTED and "emoji" in str(problem).lower():
            log.warning("Discord refused a card emoji, so cards are plain text for now (%s)", problem)
            self._on_bad_emoji()
            problem.failure = Failure.UNSURE
        raise problem


def _is_block(error: discord.HTTPException) -> bool:
    """Tells a block of our address from a route's limit, which comes as JSON and with a Via header."""
    if error.status != 429:
        return False
    headers = error.response.headers
    return not (headers.get("Via") and "json" in headers.get("Content-Type", ""))


def _retry_after(error: discord.HTTPException) -> int:
    seconds = str(error.response.headers.get("Retry-After", ""))
    return int(seconds) if seconds.isdecimal() else 0
