"""Which channels and threads a person can see, and so which of a server's games."""

import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.delivery.api import Api
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.request import Request
from bot.store.sight import Sight
from bot.tables.table import Place
from bot.text.language import N_
from bot.text.refusals import Refusal

# Older threads are asked for one by one.
_ARCHIVED_THREADS_LISTED = 2000


@dataclass
class Sights:
    """A place that is gone, or that Discord keeps from the bot, counts as hidden."""

    _api: Api
    _places_played: Callable[[int, int | None], Awaitable[list[Place]]]
    # These three remember threads, since discord.py forgets an archived one and its kind never changes.
    _public: set[int] = field(default_factory=set)
    _private: dict[int, discord.Thread] = field(default_factory=dict)
    _gone: set[int] = field(default_factory=set)

    async def of(self, request: Request, player_id: int | None = None) -> Sight:
        """Works out which games the asker may see, among all the server's or only that player's."""
        if player_id == request.user_id:
            return Sight(request.user_id)
        places = await self._places_played(request.guild_id, player_id)
        seen = await self.among(request, places)
        return Sight(request.user_id, seen, any(place.channel_id not in seen for place in places))

    async def require(self, request: Request, place: Place) -> None:
        """A list in one channel outlasts the right to see the others that it names."""
        is_at_hand = request.in_dm or place.channel_id in (request.channel_id, request.place.parent_id)
        if not is_at_hand and place.channel_id not in await self.among(request, [place]):
            raise Refusal(N_("You can no longer see that channel."))

    async def can_see(self, member: discord.Member, place: Place) -> bool:
        return place.channel_id in await self._seen_by(member, [place])

    async def among(self, request: Request, places: Sequence[Place]) -> frozenset[int]:
        """Returns the channel ids of the places that the asker can see."""
        member, here = request.interaction.user, frozenset({request.channel_id})
        if not isinstance(member, discord.Member):
            return here
        if request.interaction.permissions.administrator:
            return frozenset(place.channel_id for place in places)
        return here | await self._seen_by(member, [place for place in places if place.channel_id not in here])

    async def _seen_by(self, member: discord.Member, places: Sequence[Place]) -> frozenset[int]:
        seen = set[int]()
        threads = defaultdict[discord.abc.GuildChannel, set[int]](set)
        for place in places:
            channel = member.guild.get_channel(place.parent_id or place.channel_id)
            if place.channel_id in seen or channel is None:
                continue
            held = channel.permissions_for(member)
            if held.view_channel and place.parent_id and not held.manage_threads:
                threads[channel].add(place.channel_id)
            elif held.view_channel:
                seen.add(place.channel_id)
        for parent, thread_ids in threads.items():
            await self._learn_kinds(parent, thread_ids)
            seen.update([one for one in thread_ids if await self._is_open_to(member, one)])
        return frozenset(seen)

    async def _is_open_to(self, member: discord.Member, thread_id: int) -> bool:
        if thread := self._private.get(thread_id):
            with _unless_refused():
                await self._api.limited(partial(thread.fetch_member, member.id))
                return True
        return thread_id in self._public

    async def _learn_kinds(self, parent: discord.abc.GuildChannel, thread_ids: set[int]) -> None:
        def unknown() -> set[int]:
            return thread_ids - self._public - self._private.keys() - self._gone

        async def list_archived(channel: discord.TextChannel | discord.ForumChannel) -> None:
            wanted = unknown()
            async for thread in channel.archived_threads(limit=_ARCHIVED_THREADS_LISTED):
                if thread.id in wanted:
                    self._note(thread)
                    wanted.remove(thread.id)
                if not wanted:
                    return

        for thread in filter(None, map(parent.guild.get_thread, unknown())):
            self._note(thread)
        if not parent.permissions_for(parent.guild.me).view_channel:
            return  # Every request would be refused, and Discord blocks a bot that has too many refused.
        # Card nights leave hundreds of threads, and one request lists a hundred of them.
        if len(unknown()) > 1 and isinstance(parent, discord.TextChannel | discord.ForumChannel):
            with _unless_refused():
                await self._api.limited(partial(list_archived, parent))
        for thread_id in unknown():
            with _unless_refused():
                await self._fetch(parent.guild, thread_id)

    async def _fetch(self, guild: discord.Guild, thread_id: int) -> None:
        try:
            found = await self._api.limited(partial(guild.fetch_channel, thread_id))
        except Undelivered as error:
            if error.failure is Failure.CHANNEL_GONE:
                self._gone.add(thread_id)
            raise
        if isinstance(found, discord.Thread):
            self._note(found)

    def _note(self, thread: discord.Thread) -> None:
        if thread.is_private():
            self._private[thread.id] = thread
        else:
            self._public.add(thread.id)


@contextlib.contextmanager
def _unless_refused() -> Iterator[None]:
    """A thread that Discord refuses counts as hidden. No reply is an error, or lists would fall short."""
    try:
        yield
    except Undelivered as error:
        if error.failure is Failure.UNSURE:
            raise Refusal(N_("Discord did not answer. Try again in a moment.")) from error
