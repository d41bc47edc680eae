"""The public message of a table."""

import contextlib
from collections.abc import Callable

from bot.clock import MINUTE
from bot.delivery.live import LATE_ARRIVAL_SECONDS
from bot.delivery.posted import PostedMessage
from bot.delivery.request import Request
from bot.delivery.scene import Scene
from bot.delivery.strays import Sighting, recognise
from bot.store.database import StoreUnavailable
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.ui.layout import Layout
from bot.ui.standings import Finale
from bot.ui.table import table_message

_BURIED_UNDER = 6


class TableMessage(PostedMessage):
    kind = "table"

    def __init__(
        self, scene: Scene, on_moved: Callable[[], None], on_sighting: Callable[[Sighting], None]
    ) -> None:
        super().__init__(scene, scene.table.place.channel_id)
        self.finale = Finale()
        self._on_moved = on_moved
        self._on_sighting = on_sighting
        self._must_sweep = False
        self._deletions = 0
        self._deleted_at = 0.0

    def draw(self) -> Layout:
        table = self.scene.table
        return table_message(self.scene.pen(table.setup.language), view_of(table), self.finale)

    def needs_budget(self) -> bool:
        return super().needs_budget() or self._must_sweep

    def distrust(self) -> None:
        """Events were missed, and a request of a process that died may still be on its way."""
        table = self.scene.table
        self.shown, self._must_sweep = None, True
        if not table.ending or self.wires.clock.now() - table.since < LATE_ARRIVAL_SECONDS:
            self.look_again_later()

    def table_changed(self, before: Table) -> None:
        if (
            _progress(before) != _progress(self.scene.table)
            and self.message_id
            and not self.scene.is_forbidden
        ):
            self.wants_reposting |= self.scene.messages_below(self.message_id) >= _BURIED_UNDER or self.is_old
            self.scene.table_is_moving = self.wants_reposting
        self.touch()

    async def post_as_answer(self, request: Request) -> None:
        with self.writing():
            layout = self.draw()
            handle = await request.send(layout, private=False)
            self.is_now(handle.message_id)
            self.adopt(handle, layout)
        # The table is open, so this is no time for a refusal.
        with contextlib.suppress(StoreUnavailable):
            await self.tidy()

    async def answer(self, request: Request) -> None:
        if not self.message_id:
            self.is_now(request.message_id)
            self.touch()
        if request.message_id != self.message_id:
            # A twin, or a successor that was tapped before its posting was confirmed.
            await request.defer()
            self.sighted(request.message_id)
            return
        await super().answer(request)
        if self.handle and self.handle.message_id != self.message_id:
            self.handle = None  # It was posted afresh in the meantime.

    def was_deleted(self) -> None:
        """Something that deletes it again and again gets it back more and more slowly."""
        if not self.message_id:
            return
        now = self.wires.clock.now()
        self._deletions = self._deletions + 1 if now - self._deleted_at < 5 * MINUTE else 0
        self._deleted_at = now
        if self._deletions > 1:
            self.back_off(self._deletions)
        super().was_deleted()
        self.touch()

    def saw_deletion(self, message_id: int) -> None:
        if message_id == self.message_id:
            self.was_deleted()
        elif message_id in self._litter:
            # It may be a successor whose posting is not confirmed yet.
            self.doubt_writes()

    def is_now(self, message_id: int) -> None:
        super().is_now(message_id)
        self.scene.table_message_id = message_id

    async def sync(self) -> None:
        try:
            if self.scene.is_forbidden:
                if self.message_id and self.live_handle:
                    await self.edit()
                return
            is_closed_lobby = self.scene.table.ending and self.scene.table.match is None
            if self.wants_reposting or not (self.message_id or is_closed_lobby):
                await self.repost()
                self.scene.table_is_moving = True
            elif self.message_id:
                await self.edit()
        finally:
            if self.scene.table_is_moving and not (self.wants_reposting and self.shown):
                self.scene.table_is_moving = False
                self._on_moved()
        if self._must_sweep:
            await self._sweep()
        await self.tidy()

    async def _sweep(self) -> None:
        for message in await self.wires.api.own_recent_messages(self.channel_id):
            if sighting := recognise(int(message["id"]), message.get("components", ())):
                self._on_sighting(sighting)
        self._must_sweep = False


def _progress(table: Table) -> tuple[int, int, bool]:
    """Changes at each natural break: a trick, a deal or the game has ended."""
    match = table.match
    if match is None or match.deal is None:
        return (0, 0, False)
    return (
        match.deal_number,
        len(match.deal.play.tricks) if match.deal.play else 0,
        table.ending is not None,
    )
