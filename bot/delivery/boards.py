"""Every table's board, and what the outside world does to them."""

import contextlib
import logging
from collections.abc import Iterable

import discord

from bot.delivery import permissions, strays
from bot.delivery.board import Board, MakeFinale
from bot.delivery.failures import Undelivered
from bot.delivery.request import Request
from bot.delivery.scene import Wires
from bot.store import games, posts
from bot.store.database import StoreUnavailable
from bot.tables import presence
from bot.tables.table import Pause, Presence, Table
from bot.text.language import translator
from bot.ui.layout import notice

log = logging.getLogger(__name__)


class Boards:
    def __init__(self, wires: Wires, client: discord.Client, make_finale: MakeFinale) -> None:
        self._wires = wires
        self._client = client
        self._make_finale = make_finale
        self._boards: dict[int, Board] = {}
        self._orphans: list[posts.Post] = []

    def find(self, table_id: int) -> Board | None:
        """A board outlasts its table until the end has been shown."""
        return self._boards.get(table_id)

    def of(self, table: Table) -> Board:
        """For a table whose board has gone, one that serves to answer a tap and is then dropped."""
        return self._boards.get(table.id) or self._new(table)

    def in_channel(self, channel_id: int) -> Board | None:
        table = self._wires.tables.in_channel(channel_id)
        return self._boards.get(table.id) if table else None

    async def restore(self) -> None:
        for table in self._wires.tables.all():
            self._boards[table.id] = self._new(table)
        for post in await self._wires.database.read(posts.load_all):
            if post.table_id not in self._boards and (ended := await self._ended(post.table_id)):
                self._boards[ended.id] = self._new(ended)
            if board := self._boards.get(post.table_id):
                board.restore(post)
            else:
                self._orphans.append(post)

    def wake(self) -> None:
        """At each login: shows what was stored but not yet shown, and mends what happened unseen."""
        orphans, self._orphans = self._orphans, []
        for board in list(self._boards.values()):
            board.wake()
        if orphans:
            self._wires.clock.spawn(self._close_orphans(orphans))

    def table_changed(self, before: Table | None, table: Table) -> None:
        if before is None:
            # Whoever opened the table posts its message, as their answer.
            self._boards[table.id] = self._new(table)
        else:
            self._boards[table.id].show(before, table)

    def redraw(self) -> None:
        for board in list(self._boards.values()):
            board.redraw()

    def preferences_changed(self, user_id: int) -> None:
        for board in list(self._boards.values()):
            board.preferences_changed(user_id)

    def messages_deleted(self, channel_id: int, message_ids: Iterable[int]) -> None:
        if board := self.in_channel(channel_id):
            for message_id in message_ids:
                if message_id in board.scene.chat:
                    board.scene.chat.remove(message_id)
                board.table_message.saw_deletion(message_id)

    def own_message_posted(self, message: discord.Message) -> None:
        """A request that was given up on may land after all, and only this event tells of it."""
        sighting = strays.recognise(message.id, (part.to_dict() for part in message.components))
        board = self._boards.get(sighting.table_id) if sighting else None
        if sighting and board and board.scene.table.place.channel_id == message.channel.id:
            board.sighted(sighting)

    async def thread_changed(self, thread_id: int, is_locked: bool) -> None:
        if board := self.in_channel(thread_id):
            board.scene.is_locked = is_locked
            await self._recheck(board.scene.table)

    async def greet(self, request: Request, table: Table) -> list[str]:
        """What any tap at a table does first. Returns the permissions that the bot lacks there."""
        held = None
        if request.channel_id == table.place.channel_id:
            held, channel = request.interaction.app_permissions, request.interaction.channel
            self.of(table).scene.is_locked = isinstance(channel, discord.Thread) and channel.locked
        elif table.pause is Pause.PERMISSION:
            held = permissions.held_at(self._client, table.place)
        lacking = [] if held is None else await self._take_permissions(table, held)
        seat = table.seat_of(request.user_id)
        if seat is not None and table.seats[seat].presence is Presence.AWAY:
            await self._wires.tables.change(table.id, presence.come_back, request.user_id)
        return lacking

    async def recheck_permissions(self, guild_id: int | None = None) -> None:
        for table in self._wires.tables.all():
            if guild_id in (None, table.place.guild_id):
                await self._recheck(table)

    async def _recheck(self, table: Table) -> None:
        if (held := permissions.held_at(self._client, table.place)) is not None:
            await self._take_permissions(table, held)

    async def _take_permissions(self, table: Table, held: discord.Permissions) -> list[str]:
        board = self.of(table)
        needed = permissions.IN_LOCKED_THREAD if board.scene.is_locked else permissions.needed_at(table.place)
        lacking = permissions.missing(held, needed)
        was_forbidden, board.scene.is_forbidden = board.scene.is_forbidden, bool(lacking)
        if lacking:
            await self._wires.tables.try_change(table.id, presence.lose_permission)
        elif was_forbidden or table.pause is Pause.PERMISSION:
            await self._wires.tables.try_change(table.id, presence.lift_pause, Pause.PERMISSION)
            board.redraw()
        return lacking

    def _new(self, table: Table) -> Board:
        return Board(self._wires, table, self._make_finale, self._drop)

    def _drop(self, table_id: int) -> None:
        if self._boards.pop(table_id, None):
            self._wires.clock.spawn(self._forget_posts(table_id))

    async def _forget_posts(self, table_id: int) -> None:
        # If they stay, the next start shows the end once more and forgets them then.
        with contextlib.suppress(StoreUnavailable):
            await self._wires.database.write(posts.forget_table, table_id)

    async def _ended(self, table_id: int) -> Table | None:
        try:
            return await self._wires.database.read(games.load, table_id)
        except Exception:
            log.exception("The record of table %x is damaged", table_id)
            return None

    async def _close_orphans(self, orphans: list[posts.Post]) -> None:
        """The messages of a lobby that closed, or of a game that was set aside."""
        closed = notice(translator()("That table has closed. Start a new game with /raub or /rikiki."))
        for post in orphans:
            with contextlib.suppress(Undelivered):
                if post.message_id and post.kind == "table":
                    await self._wires.api.edit(post.channel_id, post.message_id, closed)
                elif post.message_id:
                    await self._wires.api.delete(post.channel_id, post.message_id)
            await self._forget_posts(post.table_id)
