"""What each of a table's messages should be: the table itself, a panel, a DM and a ping."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.delivery.api import Token
from bot.delivery.picks import Picks
from bot.delivery.plans import Action, MessageState, Plan
from bot.delivery.quiet import hushed
from bot.preferences import HandBy, Preferences
from bot.screens.faces import Faces
from bot.screens.layout import Layout, message_url
from bot.screens.pages import Page
from bot.screens.panel import PanelState
from bot.screens.pings import dm_ping, turn_ping
from bot.screens.standings import Finale
from bot.screens.table import LobbyButtons, private_message, table_message
from bot.services.settings import SavedSettings
from bot.services.time_zones import TimeZones
from bot.tables.reminders import REMINDERS_A_TURN, is_ready_for_host
from bot.tables.table import Table, TurnClock
from bot.tables.view import view_of
from bot.text.language import translator

_PANEL_BURIED_UNDER = 3
_THE_END = 2**40


@dataclass
class Channel:
    """Holds a table and what surrounds it. The policies read this and never change it."""

    table: Table
    faces: Faces
    preferences: SavedSettings[Preferences]
    zones: TimeZones
    lobby_buttons: Sequence[LobbyButtons]
    table_message: MessageState
    finale: Finale = field(default_factory=Finale)
    chat: deque[int] = field(default_factory=lambda: deque(maxlen=20))
    picks: Picks = field(default_factory=Picks)
    reminder: int = 0
    """This numbers the reminder that is due, or is 0. Each has a higher number than the one before."""
    is_table_moving: bool = False
    is_locked: bool = False
    is_forbidden: bool = False
    """Discord refused us this channel, so nothing more is tried until that may have changed."""

    def messages_below(self, message_id: int) -> int:
        return sum(other > message_id for other in self.chat)


@dataclass
class Viewer:
    """Holds how one person is looking at one table."""

    channel: Channel
    user_id: int
    locale_language: str
    token: Token | None = None
    """This came with their last tap in the table's channel, and can send them a new panel."""
    notice: str | None = None
    page: Page | None = None

    @property
    def preferences(self) -> Preferences:
        return self.channel.preferences.of(self.user_id)

    @property
    def language(self) -> str:
        return self.preferences.language or self.locale_language

    @property
    def seat(self) -> int | None:
        return self.channel.table.seat_of(self.user_id)

    @property
    def by_dm(self) -> bool:
        return self.preferences.hand_by is HandBy.DM or self.channel.table.place.is_dm

    @property
    def is_awaited(self) -> bool:
        return self.seat in self.channel.table.awaited

    @property
    def has_hand(self) -> bool:
        return self.seat is not None and self.channel.table.match is not None

    def draw(self, in_dm: bool) -> Layout:
        table, seat, picks = self.channel.table, self.seat, self.channel.picks
        match = table.match
        picked = picks.of(self.user_id, match.decision(seat)) if match and seat is not None else ()
        is_apart = in_dm and not table.place.is_dm
        url = message_url(*table.place[:2], self.channel.table_message.message_id) if is_apart else None
        state = PanelState(picked, self.notice, url, self.page)
        t = translator(self.language)
        return private_message(self.channel.faces, table, self.user_id, t, self.preferences, state)


class TablePolicy(NamedTuple):
    channel: Channel

    def draw(self) -> Layout:
        channel = self.channel
        return table_message(channel.faces, channel.table, channel.finale, channel.lobby_buttons)

    def plan(self, state: MessageState) -> Plan:
        table = self.channel.table
        if self.channel.is_forbidden:
            return Plan(Action.EDIT if state.live_token else Action.WAIT)
        if table.place.is_dm and table.match and not table.ending:
            return Plan(Action.REMOVE if state.message_id else Action.WAIT)  # The panel says it all.
        is_closed_lobby = table.ending and table.match is None
        if state.wants_posting or not (state.message_id or is_closed_lobby):
            return Plan(Action.POST, is_urgent=table.match is None)  # Nobody can join until it is there.
        return Plan(Action.EDIT if state.message_id else Action.WAIT)


class PanelPolicy(NamedTuple):
    """As its owner's turn begins, a panel that is out of sight or out of reach is sent afresh."""

    viewer: Viewer

    def draw(self) -> Layout:
        return self.viewer.draw(in_dm=False)

    def plan(self, state: MessageState) -> Plan:
        viewer, channel, is_awaited = self.viewer, self.viewer.channel, self.viewer.is_awaited
        # A table that is about to be posted afresh would land below a new panel.
        turn = channel.table.turn if is_awaited and not channel.is_table_moving else 0
        if state.wants_posting:
            is_due = viewer.has_hand and not (channel.is_table_moving or channel.table.ending)
        else:
            is_due = turn > state.prompt and (
                state.live_token is None
                or channel.table_message.message_id > state.message_id
                or channel.messages_below(state.message_id) >= _PANEL_BURIED_UNDER
            )
        if is_due and viewer.token and viewer.token.is_alive and not viewer.by_dm:
            return Plan(Action.POST, is_awaited, turn, viewer.token)
        return Plan(Action.EDIT if state.live_token else Action.WAIT, is_awaited, turn)


class DmPolicy(NamedTuple):
    """An edit never notifies, so here a reminder is the panel sent afresh."""

    viewer: Viewer

    def draw(self) -> Layout:
        return self.viewer.draw(in_dm=True)

    def plan(self, state: MessageState) -> Plan:
        viewer, is_awaited = self.viewer, self.viewer.is_awaited
        if not viewer.by_dm or not viewer.has_hand:
            return Plan(Action.REMOVE if state.message_id else Action.WAIT)
        if viewer.channel.is_forbidden and viewer.channel.table.place.is_dm:
            return Plan(Action.WAIT)
        reminder = viewer.channel.reminder if is_awaited and viewer.preferences.pings else 0
        if viewer.channel.table.ending and viewer.channel.table.setup.clock is TurnClock.SLOW:
            reminder = _THE_END  # On this clock, nobody is watching as the game ends.
        if reminder > state.prompt:
            hush = partial(hushed, viewer.channel.zones, viewer.channel.table, dm_of=viewer.user_id)
            return Plan(Action.POST, is_awaited, reminder, notification=self._notification, hush=hush)
        if state.wants_posting or not state.message_id:
            return Plan(Action.POST, is_awaited, reminder)
        return Plan(Action.EDIT, is_awaited)

    def _notification(self) -> Layout:
        viewer = self.viewer
        return dm_ping(translator(viewer.language), view_of(viewer.channel.table), viewer.user_id)


class PingPolicy(NamedTuple):
    """One message names all who are awaited. It loses each name as they move, and goes with the last."""

    channel: Channel

    def draw(self) -> Layout:
        table = self.channel.table
        return turn_ping(translator(table.setup.language), view_of(table), self._user_ids())

    def plan(self, state: MessageState) -> Plan:
        channel = self.channel
        if channel.reminder > state.prompt and not channel.is_forbidden and self._user_ids():
            return Plan(
                Action.POST, True, channel.reminder, hush=partial(hushed, channel.zones, channel.table)
            )
        if channel.is_forbidden or not state.message_id:
            return Plan(Action.WAIT)
        turn = channel.table.turn if channel.table.match else 0
        is_current = state.prompt // REMINDERS_A_TURN == turn and self._user_ids()
        # An edit is not worth reopening a thread for.
        return Plan(Action.EDIT if is_current and not state.wants_posting else Action.REMOVE)

    def _user_ids(self) -> list[int]:
        table, of = self.channel.table, self.channel.preferences.of
        if is_ready_for_host(table):
            host = table.seats[table.host or 0].user_id or 0
            return [host] if of(host).pings else []
        awaited = (table.seats[seat].user_id or 0 for seat in table.awaited)
        return [user for user in awaited if of(user).pings and of(user).hand_by is not HandBy.DM]
