"""A live message in a channel or a DM: one that lasts, and that the store knows about."""

from abc import ABC
from typing import ClassVar

from discord.utils import snowflake_time

from bot.clock import HOUR
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.live import LiveMessage
from bot.delivery.scene import Scene
from bot.store import posts
from bot.tables import presence
from bot.tables.endings import end
from bot.tables.table import Ending

# A channel takes about five edits in five seconds, and a message over an hour old about three in six.
_GAP_SECONDS = 1.1
_OLD_GAP_SECONDS = 2.2


class PostedMessage(LiveMessage, ABC):
    kind: ClassVar[str]

    def __init__(self, scene: Scene, channel_id: int, user_id: int = 0) -> None:
        super().__init__(scene)
        self.channel_id = channel_id
        self.user_id = user_id
        self.message_id = 0
        self.reminder = 0
        self.wants_reposting = False
        self._predecessor = 0
        self._may_exist = False
        self._litter: set[int] = set()
        self._is_recorded = True

    def restore(self, post: posts.Post) -> None:
        self.channel_id, self.reminder = post.channel_id, post.reminder
        self.message_id = self._predecessor = post.message_id
        # The last process may have died between posting a successor and recording it.
        self._may_exist = True

    @property
    def is_old(self) -> bool:
        return self.wires.clock.now() - snowflake_time(self.message_id).timestamp() >= HOUR

    def gap_seconds(self) -> float:
        return _OLD_GAP_SECONDS if self.message_id and self.is_old else _GAP_SECONDS

    def needs_budget(self) -> bool:
        return self.wants_reposting or self.live_handle is None

    def has_chores(self) -> bool:
        return bool(self._litter) or not self._is_recorded

    def is_now(self, message_id: int) -> None:
        self.message_id, self.handle, self._is_recorded = message_id, None, False
        self._predecessor = message_id or self._predecessor

    def was_deleted(self) -> None:
        self.is_now(0)

    def discard(self) -> None:
        """`tidy` deletes it."""
        if self.message_id:
            self._litter.add(self.message_id)
            self.is_now(0)

    def sighted(self, message_id: int) -> None:
        """Discord holds such a message. Unless it turns out to be the one being posted, `tidy` deletes it."""
        if message_id != self.message_id:
            self._litter.add(message_id)
            self.touch()

    async def edit(self) -> None:
        layout = self.draw()
        if layout == self.shown:
            return
        with self.writing():
            if handle := self.live_handle:
                await self.wires.api.edit_by_token(handle.token, handle.reference, layout)
            else:
                await self.wires.api.edit(self.channel_id, self.message_id, layout)
            self.shown = layout

    async def repost(self, reminder: int = 0) -> None:
        """Sends it afresh, the only way to notify or to reopen a thread, and discards the old one."""
        layout = self.draw()
        once = f"{self.scene.table.id}/{self.kind}/{self.user_id}/{self._predecessor}/{reminder}"
        may_exist, self._may_exist = self._may_exist, True
        with self.writing():
            message_id = await self.wires.api.send(self.channel_id, layout, once)
            self.discard()
            self.is_now(message_id)
            self.reminder = max(self.reminder, reminder)
            self.shown, self.wants_reposting, self._may_exist = layout, False, False
        if may_exist:
            # Discord may have answered with the message of an earlier attempt, and its older content.
            self.shown = None
            self.touch()

    async def tidy(self) -> None:
        """Deletes before it records, so that a crash in between leaves no old message behind."""
        try:
            while self._litter:
                if (old := min(self._litter)) != self.message_id:
                    await self._delete(old)
                self._litter.remove(old)
        finally:
            if not self._is_recorded:
                post = posts.Post(
                    self.scene.table.id,
                    self.kind,
                    self.user_id,
                    self.channel_id,
                    self.message_id,
                    self.reminder,
                )
                await self.wires.database.write(posts.save, post)
                self._is_recorded = post.message_id == self.message_id

    async def recover(self, failure: Failure) -> None:
        scene = self.scene
        if failure is Failure.TOKEN_DEAD or (failure is Failure.FORBIDDEN and self.live_handle):
            self.handle = None
        elif failure is Failure.MESSAGE_GONE:
            # A repeated nonce can be answered with a message that has gone since, and so can the next.
            self._may_exist = True
            self.was_deleted()
        elif failure is Failure.ARCHIVED and not self.wants_reposting:
            self.wants_reposting = True
        else:
            scene.is_forbidden, self.handle = True, None
            if failure is Failure.CHANNEL_GONE:
                await self.wires.tables.try_change(scene.table.id, end, Ending.CHANNEL_GONE)
            else:
                await self.wires.tables.try_change(scene.table.id, presence.lose_permission)

    async def _delete(self, message_id: int) -> None:
        try:
            await self.wires.api.delete(self.channel_id, message_id)
        except Undelivered as error:
            if error.failure is Failure.UNSURE:
                raise
