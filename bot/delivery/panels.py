"""A person's panel, in the channel or in their DMs."""

import contextlib
from collections import deque
from collections.abc import Callable
from functools import partial

from bot.delivery.api import Handle, Token
from bot.delivery.budget import Urgency
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.live import LiveMessage
from bot.delivery.posted import PostedMessage
from bot.delivery.request import Request
from bot.delivery.scene import Scene
from bot.games.cards import Card, Hand
from bot.preferences import HandBy
from bot.tables.view import view_of
from bot.text.language import translator
from bot.ui.layout import Layout, message_url, notice
from bot.ui.panel import PanelState, panel

_BURIED_UNDER = 3
_GAP_SECONDS = 0.5
_DISMISSALS_REMEMBERED = 4


class Viewer:
    """One person's way of looking at one table."""

    def __init__(self, scene: Scene, user_id: int, language: str) -> None:
        self.scene = scene
        self.user_id = user_id
        self.locale_language = language
        self.token: Token | None = None
        """Of their last tap in the table's channel. It can send them a panel that they did not ask for."""
        self.notice: str | None = None
        self._picks: tuple[int, Hand] = (0, ())

    @property
    def language(self) -> str:
        return self.scene.wires.preferences.of(self.user_id).language or self.locale_language

    @property
    def seat(self) -> int | None:
        return self.scene.table.seat_of(self.user_id)

    @property
    def is_awaited(self) -> bool:
        return self.seat in self.scene.table.awaited

    @property
    def wants_dm(self) -> bool:
        return self.scene.wires.preferences.of(self.user_id).hand_by is HandBy.DM

    def toggle(self, decision: int, card: Card, shown: Hand) -> None:
        """A button lists the picks it was drawn with, for after a restart. Otherwise memory is newer."""
        picked = self._picks[1] if self._picks[0] == decision else shown
        self._picks = (decision, tuple(sorted(set(picked) ^ {card})))

    def draw(self, in_dm: bool) -> Layout:
        table, seat, language = self.scene.table, self.seat, self.language
        seen, pen = view_of(table, seat), self.scene.pen(language)
        if seat is None or seen.game is None:
            return notice(pen.t("You have left this table."))
        decision, picks = self._picks
        picked = tuple(card for card in picks if card in seen.game.hand) if decision == seen.decision else ()
        url = message_url(*table.place[:2], self.scene.table_message_id) if in_dm else None
        return panel(pen, seen, seen.game, PanelState(picked, self.notice, url), self.scene.common(language))


class ChannelPanel(LiveMessage):
    """Ephemeral, so it can be edited only while the token that made it, or a tap on it, lives."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer.scene)
        self._viewer = viewer
        self._is_summoned = False
        self._raised_in_turn = 0
        self._dismissed: deque[int] = deque(maxlen=_DISMISSALS_REMEMBERED)

    def draw(self) -> Layout:
        return self._viewer.draw(in_dm=False)

    def gap_seconds(self) -> float:
        return 0 if self._viewer.is_awaited else _GAP_SECONDS

    def urgency(self) -> Urgency:
        return Urgency.TURN if self._viewer.is_awaited else Urgency.ORDINARY

    def has_work(self) -> bool:
        return self.live_handle is not None or self._needs_fresh_one()

    def summon(self) -> None:
        """Sends one unasked, as soon as a token allows."""
        self._is_summoned = True
        self.touch()

    def dismiss(self) -> None:
        if old := self.live_handle:
            self._dismissed.append(old.message_id)
            self.wires.clock.spawn(self._delete(old))
        self.handle = None

    async def answer(self, request: Request) -> None:
        if self.handle and self.handle.message_id == request.message_id and not self._viewer.is_awaited:
            self._stale = False  # The answer shows the move, and no fresh panel can be due.
        await super().answer(request)

    async def open(self, request: Request) -> None:
        with self.writing():
            layout = self.draw()
            self.adopt(await request.send(layout), layout)
            self._raised_in_turn = self.scene.table.turn

    def adopt(self, handle: Handle, layout: Layout) -> None:
        if self.handle and self.handle.message_id != handle.message_id:
            if handle.message_id in self._dismissed:
                return  # It was tapped just as its successor came, which must not go with it.
            self.dismiss()
        self._is_summoned = False
        super().adopt(handle, layout)

    async def sync(self) -> None:
        token, handle, turn = self._viewer.token, self.live_handle, self.scene.table.turn
        is_fresh = self._needs_fresh_one()
        if token and is_fresh:
            with self.writing():
                layout = self.draw()
                self.adopt(await self.wires.api.follow_up(token, layout, private=True), layout)
        elif handle and (layout := self.draw()) != self.shown:
            with self.writing():
                await self.wires.api.edit_by_token(handle.token, handle.reference, layout)
                self.shown = layout
        if is_fresh or not self.scene.table_is_moving:
            self._raised_in_turn = turn

    async def recover(self, failure: Failure) -> None:
        if failure is not Failure.MESSAGE_GONE:
            self._viewer.token = None
        self.handle = None

    def _needs_fresh_one(self) -> bool:
        viewer, scene = self._viewer, self.scene
        # A table that is about to be posted afresh would land below the new panel.
        if scene.table_is_moving or scene.table.ending or viewer.wants_dm or not scene.is_alive(viewer.token):
            return False
        if self._is_summoned:
            return scene.table.match is not None and viewer.seat is not None
        if self._raised_in_turn == scene.table.turn or not viewer.is_awaited:
            return False
        handle = self.live_handle
        return (
            handle is None
            or scene.table_message_id > handle.message_id
            or scene.messages_below(handle.message_id) >= _BURIED_UNDER
        )

    async def _delete(self, old: Handle) -> None:
        # If it stays, its buttons still work, and a tap makes it the live one.
        try:
            await self.wires.api.delete_by_token(old.token, old.reference)
        except Undelivered:
            if old.message_id in self._dismissed:
                self._dismissed.remove(old.message_id)


class DmPanel(PostedMessage):
    kind = "dm"

    def __init__(self, viewer: Viewer, channel_panel: ChannelPanel, on_refused: Callable[[], None]) -> None:
        super().__init__(viewer.scene, channel_id=0, user_id=viewer.user_id)
        self._viewer = viewer
        self._channel_panel = channel_panel
        self._on_refused = on_refused

    def draw(self) -> Layout:
        return self._viewer.draw(in_dm=True)

    def urgency(self) -> Urgency:
        return Urgency.TURN if self._viewer.is_awaited else Urgency.ORDINARY

    @property
    def is_wanted(self) -> bool:
        return self._viewer.wants_dm and self._viewer.seat is not None and self.scene.table.match is not None

    def has_work(self) -> bool:
        return bool(self.message_id) or self.is_wanted or self.has_chores()

    def needs_budget(self) -> bool:
        return super().needs_budget() or self._reminder_due() > 0

    async def sync(self) -> None:
        reminder = self._reminder_due()
        if not self.is_wanted:
            self.discard()
        elif reminder or self.wants_reposting or not self.message_id:
            is_first = not self.message_id
            self.channel_id = self.channel_id or await self.wires.api.open_dm(self.user_id)
            await self.repost(reminder)
            if is_first:
                self._channel_panel.dismiss()
        else:
            await self.edit()
        await self.tidy()

    async def recover(self, failure: Failure) -> None:
        if failure in (Failure.TOKEN_DEAD, Failure.MESSAGE_GONE):
            await super().recover(failure)
            return
        refusals, token = self.wires.dm_refusals, self._viewer.token
        await refusals.note(self.user_id)
        if token and self.scene.is_alive(token):
            with contextlib.suppress(Undelivered):
                send = partial(self.wires.api.follow_up, token, private=True)
                await refusals.explain(self.user_id, translator(self._viewer.language), send)
        self._channel_panel.summon()
        self._on_refused()

    def _reminder_due(self) -> int:
        """An edit never notifies, so here a ping is the panel sent afresh."""
        is_due = self.scene.reminder > self.reminder and self._viewer.is_awaited
        return self.scene.reminder if is_due and self.wires.preferences.of(self.user_id).pings else 0
