"""All the messages of one table."""

import asyncio
import weakref
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bot.delivery.failures import Failure, Undelivered
from bot.delivery.live import LiveMessage
from bot.delivery.panels import ChannelPanel, DmPanel, Viewer
from bot.delivery.reminders import Ping, reminders
from bot.delivery.request import Request
from bot.delivery.scene import Scene, Wires
from bot.delivery.strays import Sighting
from bot.delivery.table_message import TableMessage
from bot.store.posts import Post
from bot.tables import presence
from bot.tables.table import Table
from bot.ui.standings import Finale

MakeFinale = Callable[[Table], Awaitable[Finale]]


def _weakly(method: Callable[..., None]) -> Callable[..., None]:
    """A cycle would keep a finished game in memory until the collector's next round, which is far off."""
    reference = weakref.WeakMethod(method)

    def call(*args: object) -> None:
        if alive := reference():
            alive(*args)

    return call


class _Player(NamedTuple):
    viewer: Viewer
    panel: ChannelPanel
    dm: DmPanel


class Board:
    def __init__(
        self, wires: Wires, table: Table, make_finale: MakeFinale, on_done: Callable[[int], None]
    ) -> None:
        self._wires = wires
        self._make_finale = make_finale
        self._on_done = on_done
        self.scene = Scene(wires, table, _weakly(self._check_done))
        self.table_message = TableMessage(
            self.scene, on_moved=_weakly(self._touch_players), on_sighting=_weakly(self.sighted)
        )
        self._ping = Ping(self.scene)
        self._players: dict[int, _Player] = {}
        self._reminder_timer: asyncio.TimerHandle | None = None
        self._is_wrapped_up = False
        self._meet_players()

    def restore(self, post: Post) -> None:
        if post.kind == TableMessage.kind:
            self.table_message.restore(post)
            self.scene.table_message_id = post.message_id
        elif post.kind == Ping.kind:
            self._ping.restore(post)
        elif player := self._players.get(post.user_id):
            player.dm.restore(post)

    def wake(self) -> None:
        """After a restart or a new login, nothing is known of what Discord shows."""
        self.table_message.distrust()
        self.show(self.scene.table, self.scene.table)

    def sighted(self, sighting: Sighting) -> None:
        if sighting.table_id == self.scene.table.id:
            (self._ping if sighting.is_ping else self.table_message).sighted(sighting.message_id)

    def show(self, before: Table, table: Table) -> None:
        self.scene.show(table)
        if table.seats is not before.seats:
            self._meet_players()
            self._notice_absences(before, table)
        self.table_message.table_changed(before)
        for player in self._players.values():
            player.viewer.notice = None
            if table.match and not before.match and player.viewer.seat is not None:
                player.panel.summon()
        self._remind()
        if table.ending:
            self._wires.clock.spawn(self._wrap_up(table))
        elif before.pause and not table.pause and self.scene.is_forbidden:
            self._wires.clock.spawn(self._wires.tables.try_change(table.id, presence.lose_permission))

    def redraw(self) -> None:
        for message in self._messages():
            message.touch()

    def viewer(self, user_id: int) -> Viewer | None:
        return self._players[user_id].viewer if user_id in self._players else None

    def preferences_changed(self, user_id: int) -> None:
        if player := self._players.get(user_id):
            if player.dm.message_id and not player.viewer.wants_dm:
                player.panel.summon()
            self.redraw()

    def keep_token(self, request: Request) -> None:
        """Call once the request is answered: before that, its token can send nothing."""
        player = self._players.get(request.user_id)
        if player and request.channel_id == self.scene.table.place.channel_id:
            player.viewer.token = request.token
            if not player.panel.live_handle:
                player.panel.touch()

    async def answer_with_panel(self, request: Request, notice: str | None = None) -> None:
        """The tapped message becomes the live panel if it is private, and otherwise a new one does."""
        viewer, panel, dm = self._players[request.user_id]
        viewer.notice, viewer.locale_language = notice, request.locale_language
        if not request.in_dm:
            await (panel.answer(request) if request.on_private_message else panel.open(request))
        elif request.message_id == dm.message_id:
            await dm.answer(request)
        elif dm.is_wanted and not (notice or self.scene.table.ending):
            dm.wants_reposting = True
            dm.touch()
            await request.remove_message()
        else:
            await request.update(viewer.draw(in_dm=True))

    def _meet_players(self) -> None:
        for seat in self.scene.table.seats:
            if seat.user_id and seat.user_id not in self._players:
                viewer = Viewer(self.scene, seat.user_id, seat.language)
                panel = ChannelPanel(viewer)
                self._players[seat.user_id] = _Player(viewer, panel, DmPanel(viewer, panel, self._ping.touch))

    def _messages(self) -> list[LiveMessage]:
        panels = [message for player in self._players.values() for message in (player.panel, player.dm)]
        return [self.table_message, self._ping, *panels]

    def _touch_players(self) -> None:
        # Whoever is awaited goes first, in case there is room for only one request.
        for player in sorted(self._players.values(), key=lambda one: not one.viewer.is_awaited):
            player.panel.touch()
            player.dm.touch()

    def _remind(self, reached: float = 0) -> None:
        if self._reminder_timer:
            self._reminder_timer.cancel()
        now, self.scene.reminder = max(reached, self._wires.clock.now()), 0
        for number, at in reminders(self.scene.table):
            if at > now:
                self._reminder_timer = self._wires.clock.after(at - now, partial(self._remind, at))
                break
            self.scene.reminder = number
        self._touch_players()
        self._ping.touch()

    def _notice_absences(self, before: Table, table: Table) -> None:
        """Discord does not tell us when someone leaves the server, so a missed turn makes us ask."""
        for was, seat in zip(before.seats, table.seats, strict=False):
            if seat.user_id and seat.missed > was.missed:
                self._wires.clock.spawn(self._check_member(seat.user_id))

    async def _check_member(self, user_id: int) -> None:
        table = self.scene.table
        try:
            await self._wires.api.check_member(table.place.guild_id, user_id)
        except Undelivered as error:
            if error.failure is Failure.MEMBER_GONE:
                await self._wires.tables.try_change(table.id, presence.leave, user_id)

    async def _wrap_up(self, table: Table) -> None:
        try:
            if table.result and not self.scene.is_forbidden:
                self.table_message.finale = await self._make_finale(table)
                self.table_message.touch()
        finally:
            self._is_wrapped_up = True
            self._check_done()

    def _check_done(self) -> None:
        if self._is_wrapped_up and all(message.is_idle for message in self._messages()):
            self._on_done(self.scene.table.id)
