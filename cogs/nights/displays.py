"""Each night's own message, from the sign-up to the podium."""

import contextlib
from dataclasses import dataclass, field
from functools import partial

from bot.clock import Clock
from bot.delivery.announcer import Announcer, Blocked, Search, offering
from bot.delivery.api import Api
from bot.delivery.failures import Failure
from bot.delivery.live import LiveMessage, Reports
from bot.delivery.pacing import Pacer
from bot.delivery.plans import Action, MessageState, Plan
from bot.screens.layout import Layout
from bot.screens.pictures.podium import podium
from bot.services.alarm import PutOff
from bot.tables.posts import Post
from bot.text.language import translator
from bot.text.refusals import Refusal
from bot.workers import Worker
from cogs.nights.model.night import Night, Outcome
from cogs.nights.screens.message import is_on_night_message, night_message, podium_words
from cogs.nights.service import Nights

_KIND = "night"


@dataclass
class _NightPolicy:
    night: Night
    podium: bytes | None = None
    is_painting: bool = False
    is_held: bool = False
    """Discord refused us the channel, so nothing is tried until the night next changes."""

    def draw(self) -> Layout:
        return night_message(translator(self.night.setup.language), self.night, self.podium)

    def plan(self, state: MessageState) -> Plan:
        if self.is_held:
            return Plan(Action.WAIT)
        return Plan(Action.EDIT if state.message_id else Action.POST)


@dataclass
class NightDisplays:
    nights: Nights
    api: Api
    announcer: Announcer
    clock: Clock
    painter: Worker
    merges_edits: bool
    _shown: dict[int, tuple[_NightPolicy, LiveMessage]] = field(default_factory=dict)

    def message_of(self, night: Night) -> LiveMessage:
        return self._show(night)[1]

    def night_changed(self, night: Night) -> None:
        if night.is_end_shown:
            self._shown.pop(night.id, None)
        else:
            policy, message = self._show(night)
            policy.is_held = False
            message.touch()

    async def wake(self, night: Night) -> None:
        """Runs at each login, since a process that died may have posted the message without recording it."""
        if not (night.message_id or night.is_end_shown):
            with contextlib.suppress(Blocked, PutOff):
                search = Search(night.place, offering(lambda tap: is_on_night_message(tap, night)))
                if found := await self.announcer.find(search):
                    self.message_of(night).state.message_id = found
        self.night_changed(self.nights.find(night.id) or night)

    def messages_deleted(self, message_ids: set[int]) -> None:
        for _, message in list(self._shown.values()):
            if message.state.message_id in message_ids:
                message.deleted(message.state.message_id)

    def _show(self, night: Night) -> tuple[_NightPolicy, LiveMessage]:
        if night.id not in self._shown:
            self._shown[night.id] = self._new(night)
        policy, message = self._shown[night.id]
        policy.night = night
        if night.outcome is Outcome.PLAYED and not (policy.is_painting or policy.podium is not None):
            policy.is_painting = True
            self.clock.spawn(self._paint(policy, message))
        return policy, message

    def _new(self, night: Night) -> tuple[_NightPolicy, LiveMessage]:
        policy, channel_id = _NightPolicy(night), night.place.channel_id
        post = Post(night.id, _KIND, 0, channel_id, night.message_id)
        reports = Reports(self._record, partial(self._refused, policy), lambda _: None, self._idle)
        pacer = Pacer(self.clock, self.merges_edits)
        message = LiveMessage(post, policy, MessageState(channel_id), self.api, self.clock, pacer, reports)
        message.restore(post)
        if night.message_id:
            message.recheck_later()  # An edit by the last process may still be on its way.
        return policy, message

    async def _paint(self, policy: _NightPolicy, message: LiveMessage) -> None:
        words = podium_words(translator(policy.night.setup.language), policy.night)
        try:
            policy.podium = await self.painter.try_run(podium, *words) or b""
        finally:
            policy.is_painting = False
            message.touch()

    async def _record(self, post: Post) -> None:
        if self.nights.find(post.table_id):
            await self.nights.note_message(post.table_id, post.message_id, is_end_shown=False)

    def _idle(self, post: Post) -> bool:
        """The end counts as shown only once no older edit can land on top of it."""
        if post.table_id not in self._shown:
            return True
        policy, message = self._shown[post.table_id]
        if policy.night.outcome and message.is_settled and not (policy.is_painting or policy.is_held):
            self.clock.spawn(self._record_the_end(post))
        return False

    async def _record_the_end(self, post: Post) -> None:
        # If this cannot be stored, the next start shows the end once more.
        with contextlib.suppress(Refusal):
            await self.nights.note_message(post.table_id, post.message_id, is_end_shown=True)

    async def _refused(self, policy: _NightPolicy, post: Post, failure: Failure) -> None:
        policy.is_held = True
        if policy.night.outcome:
            self._shown.pop(post.table_id, None)
        if failure is Failure.CHANNEL_GONE:
            await self.nights.abandon(lambda place: place == policy.night.place)
