"""Every table's display, from its opening or a restart until its end has been shown."""

import contextlib
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.clock import Clock
from bot.delivery.api import Api
from bot.delivery.budget import Urgency
from bot.delivery.display import Display
from bot.delivery.dm_refusals import DmRefusals
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.live import LiveMessage, Reports
from bot.delivery.pacing import Pacer
from bot.delivery.plans import MessagePolicy, MessageState
from bot.delivery.policies import Channel
from bot.delivery.request import Request
from bot.preferences import Preferences
from bot.screens.faces import Faces
from bot.screens.layout import Layout
from bot.screens.standings import Finale
from bot.screens.table import LobbyButtons
from bot.services.access import Access, Report
from bot.services.published import LATE_ARRIVAL_SECONDS, Published
from bot.services.settings import SavedSettings
from bot.services.time_zones import TimeZones
from bot.tables.posts import Kind, Post
from bot.tables.table import Table
from bot.text.language import translator

_SWEEP_RETRY_SECONDS = 15


@dataclass
class Displays:
    api: Api
    clock: Clock
    faces: Faces
    preferences: SavedSettings[Preferences]
    zones: TimeZones
    published: Published
    dm_refusals: DmRefusals
    report: Report
    make_finale: Callable[[Table], Awaitable[Finale]]
    lobby_buttons: Sequence[LobbyButtons]
    merges_edits: bool
    is_cpu_short: Callable[[], bool]
    _displays: dict[int, Display] = field(default_factory=dict)
    _by_channel: dict[int, Display] = field(default_factory=dict)
    _errands: Counter[int] = field(default_factory=Counter)
    """This counts, for each table, the work under way that its display must outlast."""
    _orphans: list[Post] = field(default_factory=list)
    _has_woken: bool = False
    """Taps come before the login is complete, while a restored display only looks settled."""

    def all(self) -> list[Display]:
        return list(self._displays.values())

    def find(self, table_id: int) -> Display | None:
        return self._displays.get(table_id)

    def of(self, table: Table) -> Display:
        """Returns the table's display. If that has gone, a temporary one serves to answer a tap."""
        return self._displays.get(table.id) or self._new(table)

    def in_channel(self, channel_id: int) -> Display | None:
        """Returns the display of the table that is open in that channel."""
        return self._by_channel.get(channel_id)

    async def restore(self, tables: Iterable[Table]) -> None:
        for table in tables:
            self.table_changed(None, table)
        for post in await self.published.posts():
            if post.table_id not in self._displays and (ended := await self.published.ended_table(post)):
                self._displays[ended.id] = self._new(ended)
            if display := self._displays.get(post.table_id):
                display.restore(post)
            else:
                self._orphans.append(post)

    def wake(self, closed: Layout, concerns: Callable[[Table], bool]) -> None:
        """Checks the messages after a login, since events were missed and an old request may yet land."""
        self._has_woken = True
        for display in self.all():
            if not concerns(table := display.channel.table):
                continue
            display.table_message.state.fingerprint = None
            for message in display.messages():
                if message is display.table_message or message.state.message_id:
                    message.recheck_later()
            self._errands[table.id] += 1
            self.table_changed(table, table)
            self._queue_sweep(display, display.table_message.state.message_id)
        orphans, self._orphans = self._orphans, []
        self.clock.spawn(self._close_orphans(orphans, closed))

    def table_changed(self, before: Table | None, table: Table) -> None:
        if before is None:
            # Whoever opened the table posts its message, as their answer.
            self._displays[table.id] = self._by_channel[table.place.channel_id] = self._new(table)
            return
        display = self._displays[table.id]
        if table.ending:
            if self._by_channel.get(table.place.channel_id) is display:
                del self._by_channel[table.place.channel_id]
            self._errands[table.id] += 1
            self.clock.spawn(self._wrap_up(display))
        elif before.pause and not table.pause and display.channel.is_forbidden:
            self.clock.spawn(self.report(Access.CHANNEL_CLOSED, table.id, 0))
        display.show(table, self.is_cpu_short())
        # Discord does not tell us when someone leaves the server, so a missed turn makes us ask.
        for was, seat in zip(before.seats, table.seats, strict=False):
            if seat.user_id and seat.missed > was.missed:
                self.clock.spawn(self._check_member(table, seat.user_id))

    def redraw(self) -> None:
        """Before the login it does nothing, since `wake` draws everything."""
        if self._has_woken:
            for display in self.all():
                display.redraw()

    def preferences_changed(self, user_id: int) -> None:
        for display in self.all():
            display.preferences_changed(user_id)

    def keep_token(self, request: Request) -> None:
        """Call once the request is answered: before that, its token can send nothing."""
        if display := self.in_channel(request.channel_id):
            display.keep_token(request)

    def _new(self, table: Table) -> Display:
        state = MessageState(table.place.channel_id)
        channel = Channel(table, self.faces, self.preferences, self.zones, self.lobby_buttons, state)
        return Display(channel, self.clock, self._new_message)

    def _new_message(self, post: Post, policy: MessagePolicy, state: MessageState) -> LiveMessage:
        reports = Reports(self.published.record, self._refused, self._posted, self._idle)
        pacer = Pacer(self.clock, self.merges_edits)
        return LiveMessage(post, policy, state, self.api, self.clock, pacer, reports)

    def _posted(self, post: Post) -> None:
        if display := self._displays.get(post.table_id):
            display.posted(post)

    def _idle(self, post: Post) -> bool:
        self._drop_if_done(post.table_id)
        return post.table_id not in self._displays

    def _drop_if_done(self, table_id: int) -> None:
        display = self._displays.get(table_id) if self._has_woken else None
        if display and display.channel.table.ending and not self._errands[table_id] and display.is_settled:
            del self._displays[table_id], self._errands[table_id]
            self.clock.spawn(self.published.forget(table_id))

    def _errand_done(self, table_id: int) -> None:
        self._errands[table_id] -= 1
        self._drop_if_done(table_id)

    async def _refused(self, post: Post, failure: Failure) -> None:
        if (display := self._displays.get(post.table_id)) is None:
            return
        table = display.channel.table
        if post.kind != Kind.DM or table.place.is_dm:
            display.channel.is_forbidden = True
            access = Access.CHANNEL_GONE if failure is Failure.CHANNEL_GONE else Access.CHANNEL_CLOSED
            await self.report(access, table.id, 0)
            return
        viewer, panel, _ = display.players[post.user_id]
        await self.dm_refusals.note(post.user_id)
        if viewer.token and viewer.token.is_alive:
            with contextlib.suppress(Undelivered):
                send = partial(self.api.follow_up, viewer.token, private=True)
                await self.dm_refusals.explain(post.user_id, translator(viewer.language), send)
        panel.post_afresh()
        display.ping.touch()

    async def _wrap_up(self, display: Display) -> None:
        channel = display.channel
        try:
            if channel.table.result and not channel.is_forbidden:
                channel.finale = await self.make_finale(channel.table)
                display.table_message.touch()
            await self._withdraw_offers(display)
        finally:
            self._errand_done(channel.table.id)

    async def _withdraw_offers(self, display: Display) -> None:
        channel = display.channel
        while display.offers and channel.table.ending and not channel.is_forbidden:
            # A button that stays only says that its table has closed.
            with contextlib.suppress(Undelivered):
                await self.api.remove_buttons(channel.table.place.channel_id, display.offers.pop())

    def _queue_sweep(self, display: Display, near: int) -> None:
        self.api.limited_queue.offer(partial(self._sweep, display, near), Urgency.ORDINARY)

    async def _sweep(self, display: Display, near: int) -> None:
        """Looks for messages that were posted just before a crash."""
        table, found = display.channel.table, []
        try:
            if not display.channel.is_forbidden:
                found = await self.api.own_messages(table.place.channel_id, near)
        except Undelivered as error:
            if error.failure is Failure.UNSURE:
                self.clock.after(_SWEEP_RETRY_SECONDS, partial(self._queue_sweep, display, near))
                return
        for message in found:
            display.sighted(message)
        await self._withdraw_offers(display)
        self._errand_done(table.id)

    async def _check_member(self, table: Table, user_id: int) -> None:
        try:
            await self.api.check_member(table.place.guild_id, user_id)
        except Undelivered as error:
            if error.failure is Failure.MEMBER_GONE:
                await self.report(Access.MEMBER_GONE, table.id, user_id)

    async def _close_orphans(self, orphans: list[Post], closed: Layout, is_recheck: bool = False) -> None:
        """Closes the messages of tables that are gone. It does so twice, in case a late edit undoes it."""
        unsure = set() if is_recheck else {post.table_id for post in orphans}
        for post in orphans:
            try:
                if post.message_id and post.kind == Kind.TABLE:
                    await self.api.edit(post.channel_id, post.message_id, closed)
                elif post.message_id:
                    await self.api.delete(post.channel_id, post.message_id)
            except Undelivered as error:
                if error.failure is Failure.UNSURE:
                    unsure.add(post.table_id)
        for table_id in {post.table_id for post in orphans} - unsure:
            await self.published.forget(table_id)
        if left := [post for post in orphans if post.table_id in unsure]:
            self.clock.after(LATE_ARRIVAL_SECONDS, partial(self._close_orphans, left, closed, True))
