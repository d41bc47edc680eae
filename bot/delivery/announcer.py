"""Posts a message exactly once: it is noted before it is sent, and looked for if never confirmed."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

import discord

from bot.delivery import permissions
from bot.delivery.api import Api
from bot.delivery.failures import Failure, Undelivered
from bot.screens.layout import Layout, taps_in
from bot.screens.taps import Tap
from bot.services.alarm import PutOff
from bot.tables.table import Place


class Blocked(Exception):
    """The channel is gone, or closed to the bot, so trying again would not help."""


class Search(NamedTuple):
    """Says how to find one of the bot's own messages."""

    place: Place
    is_it: Callable[[discord.Message], bool]
    near: float = 0
    """It was posted at about this time, which finds it however much chat has followed."""


@dataclass
class Announcer:
    """Each method raises Blocked, or PutOff if the request may or may not have taken effect."""

    _client: discord.Client
    _api: Api

    async def post(
        self,
        place: Place,
        layout: Layout,
        key: str,
        *,
        note: Callable[[], Awaitable[bool]] | None = None,
        unconfirmed: Search | None = None,
    ) -> int:
        """Returns the message's id. Discord itself drops a repeat of `key`, but only for a few minutes.

        `note` stores the attempt, and returns False if the message is no longer owed, which gives 0. Pass
        `unconfirmed` if an attempt is noted and its success is not.
        """
        if unconfirmed and (found := await self.find(unconfirmed)):
            return found
        self.require(place, permissions.to_post_at(place))
        if note and not await note():
            return 0
        with setbacks():
            return await self._api.send(place.channel_id, layout, key)

    async def find(self, search: Search) -> int:
        """Returns the message's id, or 0 if it or its channel is not there."""
        place, is_it, near = search
        if self._lacking(place, permissions.TO_SEARCH) is None:
            return 0
        # A channel that may not be read would only seem empty.
        self.require(place, permissions.TO_SEARCH)
        around = discord.utils.time_snowflake(datetime.fromtimestamp(near, UTC)) if near else 0
        with setbacks():
            messages = await self._api.own_messages(place.channel_id, around)
        return next((message.id for message in messages if is_it(message)), 0)

    def require(self, place: Place, needed: discord.Permissions) -> None:
        """Asks only the cache, since requests that Discord refuses count towards a ban."""
        if (lacking := self._lacking(place, needed)) != []:
            raise Blocked(", ".join(lacking or ["not among the server's channels"]))

    def _lacking(self, place: Place, needed: discord.Permissions) -> list[str] | None:
        if (guild := self._client.get_guild(place.guild_id)) and guild.unavailable:
            raise PutOff("the server is unavailable")
        return permissions.lacking_at(self._client, place, needed)


def offering(is_wanted: Callable[[Tap], bool]) -> Callable[[discord.Message], bool]:
    """Returns a test that knows a message by one of its buttons."""
    return lambda message: any(map(is_wanted, taps_in(message.components)))


@contextmanager
def setbacks() -> Iterator[None]:
    """Turns a request's failure into PutOff or Blocked."""
    try:
        yield
    except Undelivered as error:
        raise (PutOff if error.failure is Failure.UNSURE else Blocked)(error) from error
