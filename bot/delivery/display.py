"""All the messages of one table."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

import discord

from bot.clock import Clock
from bot.delivery.live import LiveMessage
from bot.delivery.plans import Action, MessagePolicy, MessageState
from bot.delivery.policies import Channel, DmPolicy, PanelPolicy, PingPolicy, TablePolicy, Viewer
from bot.delivery.request import Request
from bot.screens.layout import message_url, taps_in
from bot.screens.pages import Page
from bot.screens.pings import IN_PING
from bot.screens.table import ON_TABLE
from bot.tables.posts import Kind, Post
from bot.tables.reminders import reminders
from bot.tables.table import Table

_TABLE_BURIED_UNDER = 6
_TRIES_AFTER_THE_END = 65  # These take about an hour.
# What onlookers have missed is shown once nobody has moved for this long, as somebody may think for minutes.
_LULL_SECONDS = 10
_OFFERS = ("sit_down", "admit", "decline", "new_hand")

NewMessage = Callable[[Post, MessagePolicy, MessageState], LiveMessage]


class Player(NamedTuple):
    viewer: Viewer
    panel: LiveMessage
    dm: LiveMessage


class Display:
    def __init__(self, channel: Channel, clock: Clock, new_message: NewMessage) -> None:
        self._clock = clock
        self._new_message = new_message
        self._reminder_timer: asyncio.TimerHandle | None = None
        self._lull_timer: asyncio.TimerHandle | None = None
        self.channel = channel
        self.picks = channel.picks
        table_id, here = channel.table.id, channel.table.place.channel_id
        self.table_message = new_message(
            Post(table_id, Kind.TABLE), TablePolicy(channel), channel.table_message
        )
        self.ping = new_message(Post(table_id, Kind.PING), PingPolicy(channel), MessageState(here))
        self.players: dict[int, Player] = {}
        self.offers: set[int] = set()
        """These messages invite somebody, or settle a takeover. They lose their buttons with the table."""
        self._askers: set[int] = set()
        self._meet_players()

    @property
    def is_settled(self) -> bool:
        """Says whether every message is up to date, or has failed too often to be worth waiting for."""
        return all(one.is_settled or one.failures > _TRIES_AFTER_THE_END for one in self.messages())

    def messages(self) -> list[LiveMessage]:
        panels = [message for player in self.players.values() for message in (player.panel, player.dm)]
        return [self.table_message, self.ping, *panels]

    def restore(self, post: Post) -> None:
        if post.kind != Kind.DM:
            (self.table_message if post.kind == Kind.TABLE else self.ping).restore(post)
        elif post.user_id in self.players:
            self.players[post.user_id].dm.restore(post)

    def show(self, table: Table, is_cpu_short: bool = False) -> None:
        """While the CPU is short, the table message and onlookers' panels wait for the end of the trick."""
        channel, state = self.channel, self.table_message.state
        before, channel.table = channel.table, table
        if table.seats is not before.seats:
            self._meet_players()
        if _progress(before) != _progress(table) and state.message_id and not channel.is_forbidden:
            is_buried = channel.messages_below(state.message_id) >= _TABLE_BURIED_UNDER
            state.wants_posting |= is_buried or state.is_old(self._clock.now())
            channel.is_table_moving = state.wants_posting
        if self._lull_timer:
            self._lull_timer.cancel()
        can_wait = is_cpu_short and _is_only_a_move(before, table)
        if can_wait:
            self._lull_timer = self._clock.after(_LULL_SECONDS, self.redraw)
        else:
            self.table_message.touch()
        for viewer, panel, _ in self.players.values():
            viewer.notice = None
            if viewer.page and (
                table.ending or viewer.seat is None or _has_new_decision(before, table, viewer.seat)
            ):
                viewer.page = None
            panel.state.wants_posting |= viewer.has_hand and not before.match
        self._set_reminder(self._clock.now())
        self._touch_players(but_for=_onlookers(before, table) if can_wait else ())
        self.ping.touch()

    def redraw(self) -> None:
        for message in self.messages():
            message.touch()

    def posted(self, post: Post) -> None:
        if post.kind == Kind.TABLE:
            self.channel.is_table_moving = False
            self._touch_players()
        elif post.kind == Kind.DM and self.players[post.user_id].dm.state.message_id:
            panel = self.players[post.user_id].panel
            panel.discard()
            panel.touch()

    def sighted(self, message: discord.Message) -> None:
        """Takes note of a public message of the bot's, which may be one whose posting was never confirmed."""
        taps = list(taps_in(message.components))
        if taps and all(tap.action in _OFFERS and tap.target == self.channel.table.id for tap in taps):
            self.offers.add(message.id)
        for tap in taps:
            if tap.action in ("join", "hand", "review", "start") and tap.target == self.channel.table.id:
                is_ping = tap.choice == IN_PING or (tap.action == "hand" and tap.choice != ON_TABLE)
                (self.ping if is_ping else self.table_message).sighted(message.id)
                return

    def preferences_changed(self, user_id: int) -> None:
        if user_id in self.players:
            viewer, panel, dm = self.players[user_id]
            panel.state.wants_posting |= bool(dm.state.message_id) and not viewer.by_dm
            self.redraw()

    def keep_token(self, request: Request) -> None:
        if player := self.players.get(request.user_id):
            player.viewer.token = request.token
            if not player.panel.state.live_token:
                player.panel.touch()

    def show_notice(self, user_id: int, notice: str) -> None:
        viewer, panel, dm = self.players[user_id]
        viewer.notice = notice
        panel.touch()
        dm.touch()

    def notice_for(self, user_id: int) -> str | None:
        return self.players[user_id].viewer.notice

    def is_first_request(self, user_id: int) -> bool:
        """Notes a request for a seat, and says if it is their first. Only that one pings the host."""
        is_first = user_id not in self._askers
        self._askers.add(user_id)
        return is_first

    def is_private(self, request: Request) -> bool:
        """Says whether the tapped message is one person's own, rather than the table's."""
        return request.is_private and request.message_id != self.table_message.state.message_id

    @property
    def url(self) -> str:
        return message_url(*self.channel.table.place[:2], self.table_message.state.message_id)

    async def answer_with_table(self, request: Request) -> None:
        if self.table_message.state.message_id in (0, request.message_id):
            await self.table_message.answer(request)
        else:
            # They tapped a duplicate, or a new table message whose posting is not confirmed yet.
            await request.defer()
            self.table_message.sighted(request.message_id)

    async def answer_with_panel(
        self, request: Request, notice: str | None = None, page: Page | None = None
    ) -> None:
        """The tapped message becomes the live panel if it is private, and otherwise a new one does."""
        viewer, panel, dm = self.players[request.user_id]
        viewer.notice, viewer.page, viewer.locale_language = notice, page, request.locale_language
        if not request.in_dm:
            await (panel.answer(request) if request.on_private_message else panel.answer_afresh(request))
        elif not request.message_id:
            await dm.answer_afresh(request)
        elif request.message_id == dm.state.message_id:
            await dm.answer(request)
        elif (
            notice
            or page
            or self.channel.table.ending
            or DmPolicy(viewer).plan(dm.state).action in (Action.WAIT, Action.REMOVE)
        ):
            await request.update(viewer.draw(in_dm=True))
        else:
            dm.post_afresh()
            await request.remove_message()

    def _meet_players(self) -> None:
        table = self.channel.table
        for seat in (*table.seats, *(seat.starter for seat in table.seats)):
            if (user_id := seat.user_id) and user_id not in self.players:
                viewer = Viewer(self.channel, user_id, seat.language)
                # At a table in a DM, that channel is known already.
                dm_state = MessageState(table.place.channel_id if table.place.is_dm else 0)
                panel = self._new_message(
                    Post(table.id, Kind.PANEL, user_id), PanelPolicy(viewer), MessageState()
                )
                dm = self._new_message(Post(table.id, Kind.DM, user_id), DmPolicy(viewer), dm_state)
                self.players[user_id] = Player(viewer, panel, dm)

    def _touch_players(self, but_for: Collection[int] = ()) -> None:
        # Whoever is awaited goes first, in case there is room for only one request.
        for viewer, panel, dm in sorted(self.players.values(), key=lambda one: not one.viewer.is_awaited):
            if viewer.seat not in but_for:
                panel.touch()
                dm.touch()

    def _set_reminder(self, now: float) -> None:
        """Notes which reminder is due, and sets a timer for the next."""
        if self._reminder_timer:
            self._reminder_timer.cancel()
        self.channel.reminder = 0
        for number, at in reminders(self.channel.table):
            if at > now:
                self._reminder_timer = self._clock.after(at - now, partial(self._remind, at))
                break
            self.channel.reminder = number

    def _remind(self, at: float) -> None:
        """A reminder changes no panel, and after a restart every table's comes in the same second."""
        self._set_reminder(max(at, self._clock.now()))
        for viewer, _, dm in self.players.values():
            if viewer.is_awaited:
                dm.touch()
        self.ping.touch()


def _progress(table: Table) -> tuple[int, int, bool]:
    """Returns a value that changes whenever a trick, a deal or the game has ended."""
    match = table.match
    if match is None or match.deal is None:
        return (0, 0, False)
    return match.deal_number, len(match.deal.play.tricks) if match.deal.play else 0, table.ending is not None


def _is_only_a_move(before: Table, table: Table) -> bool:
    """Says whether all the news is a move in the middle of a trick, or of the calls."""
    was, now = before.match, table.match
    return was is not None and now is not None and was is not now and _outline(before) == _outline(table)


def _onlookers(before: Table, table: Table) -> list[int]:
    """Returns the seats that have nothing new to decide, and whose buttons are as good as before."""
    was = before.running_match()
    is_last_card = was.deal and was.deal.play and was.forced()
    # A changed secret bid adds no move, and its tap's answer shows it.
    added = table.running_match().log[-1].moves[len(was.log[-1].moves) :]
    mover = added[0][0] if added and not is_last_card else None
    return [
        seat
        for seat in table.seated
        if seat != mover and (seat in before.awaited or seat not in table.awaited)
    ]


def _outline(table: Table) -> tuple[object, ...]:
    deal = table.running_match().deal
    return _progress(table), deal is not None and deal.play is None, table.seats, table.pause


def _has_new_decision(before: Table, table: Table, seat: int) -> bool:
    if seat not in before.awaited or seat not in table.awaited:
        return seat in table.awaited
    return before.running_match().decision(seat) != table.running_match().decision(seat)
