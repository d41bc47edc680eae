"""The reconciler: makes one message show what its policy draws, with one write in flight."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.clock import MINUTE, Clock
from bot.delivery.api import Api, Token
from bot.delivery.budget import Urgency
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.pacing import Pacer
from bot.delivery.plans import Action, MessagePolicy, MessageState, Plan
from bot.delivery.request import Request
from bot.screens.layout import Layout
from bot.services.published import LATE_ARRIVAL_SECONDS
from bot.tables.posts import Kind, Post
from bot.text.refusals import Refusal

log = logging.getLogger(__name__)

# A channel takes about five edits in five seconds, and a message over an hour old about three in six.
_GAP_SECONDS, _OLD_GAP_SECONDS, _PANEL_GAP_SECONDS = 1.1, 2.2, 0.5


class Reports(NamedTuple):
    """A message tells its owner what became of it through these. Each is given the message's post."""

    record: Callable[[Post], Awaitable[None]]
    refused: Callable[[Post, Failure], Awaitable[None]]
    posted: Callable[[Post], None]
    """This is called once the message has been posted afresh, or that has failed."""
    idle: Callable[[Post], bool]
    """This is called when no write is in flight, and returns whether to give the message up."""


@dataclass(eq=False)
class LiveMessage:
    _post: Post
    """This is the message as the store has it."""
    _policy: MessagePolicy
    state: MessageState
    _api: Api
    _clock: Clock
    _pacer: Pacer
    _reports: Reports

    def __post_init__(self) -> None:
        self._is_ephemeral = self._post.kind == Kind.PANEL
        self._is_stale = self._is_running = self._have_writes_crossed = False
        self._writes = 0
        self._recheck: asyncio.TimerHandle | None = None
        self._deletions: list[float] = []
        self.failures = 0

    @property
    def is_settled(self) -> bool:
        return not (self._is_stale or self._is_running or self._writes or self._recheck)

    def restore(self, post: Post) -> None:
        self._post, state = post, self.state
        state.channel_id, state.prompt = post.channel_id, post.reminder
        state.message_id = state.last_posted = post.message_id
        # The last process may have died between posting a successor and recording it.
        state.is_unconfirmed = True

    def touch(self) -> None:
        """Marks the message as possibly out of date, so that it is drawn again."""
        self._is_stale = True
        self._schedule()

    def post_afresh(self) -> None:
        self.state.wants_posting = True
        self.touch()

    def discard(self) -> None:
        state = self.state
        if state.message_id and (state.live_token or not self._is_ephemeral):
            state.leftovers[state.message_id] = state.token if self._is_ephemeral else None
            state.replaced.append(state.message_id)
        state.message_id, state.token = 0, None

    def sighted(self, message_id: int) -> None:
        """Notes a copy seen in Discord. Unless it turns out to be the one being posted, it is deleted."""
        if message_id != self.state.message_id:
            self.state.leftovers[message_id] = None
            self.touch()

    def deleted(self, message_id: int) -> None:
        """Notes a deletion. A message that is deleted again and again comes back more and more slowly."""
        state, now = self.state, self._clock.steady()
        if message_id in state.leftovers:
            # It may be a successor whose posting is not confirmed yet.
            self._have_writes_crossed |= self._writes > 0
        if message_id == state.message_id:
            self._deletions = [at for at in self._deletions if now - at < 10 * MINUTE] + [now]
            if len(self._deletions) > 2 and not self._is_ephemeral:
                self._pacer.back_off(len(self._deletions) - 1)
            state.message_id, state.token = 0, None
            self.touch()

    def recheck_later(self) -> None:
        """Draws the message again later, since a request that got no reply may land on top of newer ones."""

        def redraw() -> None:
            self._recheck, self.state.fingerprint = None, None
            self.touch()

        if self._recheck:
            self._recheck.cancel()
        self._recheck = self._clock.after(LATE_ARRIVAL_SECONDS, redraw)

    def is_worth_a_follow_up(self, request: Request) -> bool:
        """Says whether to spend a tap's first answer on this message, so that its real answer follows."""
        if request.message_id != self.state.message_id:
            return True
        return not self.state.live_token and self._api.spare_follow_ups.take(request.token.guild_id)

    async def answer(self, request: Request) -> None:
        """Answers a tap by redrawing the tapped message, which becomes this one, and keeps its token."""
        state, plan = self.state, self._policy.plan(self.state)
        if request.message_id == state.message_id and plan.action is Action.EDIT:
            # The answer does all that was due.
            self._is_stale, state.prompt = False, max(state.prompt, plan.prompt)
            self._pacer.cancel()
        try:
            with self._writing(), self._drawn() as layout:
                await request.update(layout)
                if request.message_id == state.message_id:
                    state.token, state.fingerprint = request.token, layout.fingerprint()
                elif request.message_id not in state.replaced:
                    self._become(request.message_id, request.token, layout)
        except Undelivered as error:
            if error.failure is not Failure.MESSAGE_GONE:
                raise

    async def answer_afresh(self, request: Request) -> None:
        with self._writing(), self._drawn() as layout:
            prompt = self._policy.plan(self.state).prompt
            self._become(await request.send(layout, private=self._is_ephemeral), request.token, layout)
            self.state.prompt = prompt
        # The table is open, so this is no time for a refusal.
        with contextlib.suppress(Refusal):
            await self._record()

    def _become(self, message_id: int, token: Token | None, layout: Layout) -> None:
        state = self.state
        state.wants_posting = False
        # A panel can be tapped, and even replaced, before Discord's reply to its posting arrives.
        if self._is_ephemeral and message_id in (state.message_id, *state.replaced):
            return
        self.discard()
        state.message_id = state.last_posted = message_id
        state.token, state.fingerprint = token, layout.fingerprint()

    @contextlib.contextmanager
    def _drawn(self, instead: Callable[[], Layout] | None = None) -> Iterator[Layout]:
        yield (layout := (instead or self._policy.draw)())
        layout.take_apart()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        """A tap's answer cannot wait for a write in flight, and the two may land in either order."""
        self._have_writes_crossed |= self._writes > 0
        self._writes += 1
        try:
            yield
        except Undelivered as error:
            self._distrust()
            if error.failure is Failure.UNSURE:
                self.recheck_later()
            raise
        finally:
            self._writes -= 1
            self._pacer.wrote()
            if self._have_writes_crossed and not self._writes:
                self._have_writes_crossed = False
                self._distrust()
            self._schedule()

    def _distrust(self) -> None:
        self.state.fingerprint, self._is_stale = None, True

    def _schedule(self) -> None:
        if self._is_running or self._writes:
            return
        state = self.state
        plan = self._policy.plan(state) if self._is_stale else Plan(Action.WAIT)
        self._is_stale = plan.action is not Action.WAIT or bool(state.leftovers or self._unrecorded())
        is_given_up = self._reports.idle(self._post)
        if is_given_up or not self._is_stale:
            return
        is_exempt = self._is_ephemeral or (plan.action is Action.EDIT and state.live_token)
        if is_exempt and self._post.kind in (Kind.PANEL, Kind.DM):
            gap = 0 if plan.is_urgent else _PANEL_GAP_SECONDS
        else:
            gap = _OLD_GAP_SECONDS if state.is_old(self._clock.now()) else _GAP_SECONDS
        queue = self._api.exempt_queue if is_exempt else self._api.limited_queue
        self._pacer.start(self._run, queue, Urgency.TURN if plan.is_urgent else Urgency.ORDINARY, gap)

    async def _run(self) -> None:
        if not self._is_stale or self._is_running or self._writes:
            return
        self._is_running, self._is_stale = True, False
        plan = self._policy.plan(self.state)
        if plan.token and not self._api.spare_follow_ups.take(plan.token.guild_id) and self.state.live_token:
            # A hand that is up to date but out of sight is better than one that waits for Discord's limit.
            plan = plan._replace(action=Action.EDIT)
        try:
            await self._attempt(plan)
        except Refusal:  # The store cannot be written.
            self._try_again()
        finally:
            self._is_running = False
        if plan.action is Action.POST:
            self._reports.posted(self._post)
        self._schedule()

    async def _attempt(self, plan: Plan) -> None:
        message_id = self.state.message_id
        token = plan.token if plan.action is Action.POST else self.state.live_token
        try:
            await self._carry_out(plan)
        except Undelivered as error:
            if error.failure is Failure.REJECTED:
                log.error("Discord rejected a message of table %x (%s)", self._post.table_id, error)
                self._is_stale = False
                if self.state.leftovers:  # They would bring the same rejection straight back.
                    self._try_again()
            elif error.failure is Failure.UNSURE:
                log.info("A message of table %x will be tried again (%s)", self._post.table_id, error)
                self._try_again()
            else:
                # The first recovery is at once. If that fails too, even recoveries slow down.
                self._try_again(at_once=not self.failures)
                await self._recover(error.failure, message_id, token)
        else:
            self.failures = 0

    async def _carry_out(self, plan: Plan) -> None:
        state = self.state
        if plan.action is Action.POST:
            await self._send(plan)
        elif plan.action is Action.REMOVE:
            self.discard()
            state.wants_posting = False
        elif plan.action is Action.EDIT:
            with self._drawn() as layout:
                await self._edit(layout)
        state.prompt = max(state.prompt, plan.prompt)
        # Deleting comes first, so that a crash in between leaves no old message behind.
        try:
            await self._delete_leftovers()
        finally:
            await self._record()

    async def _edit(self, layout: Layout) -> None:
        state = self.state
        if (fingerprint := layout.fingerprint()) == state.fingerprint:
            return
        with self._writing():
            if token := state.live_token:
                await self._api.edit_by_token(token, state.message_id, layout)
            else:
                await self._api.edit(state.channel_id, state.message_id, layout)
            state.fingerprint = fingerprint

    async def _send(self, plan: Plan) -> None:
        state, post = self.state, self._post
        if not (plan.token or state.channel_id):
            state.channel_id = await self._api.open_dm(post.user_id)
        was_unconfirmed, state.is_unconfirmed = state.is_unconfirmed, not plan.token
        with self._writing(), self._drawn(plan.notification) as layout:
            if plan.token:
                message_id = await self._api.follow_up(plan.token, layout, private=True)
            else:
                once = f"{post.table_id}/{post.kind}/{post.user_id}/{state.last_posted}/{plan.prompt}"
                # Only a classic message has a text for a notification, and only pings are classic.
                sent = await plan.hush(layout) if plan.hush else layout
                message_id = await self._api.send(state.channel_id, sent, once, silent=not layout.content)
            self._become(message_id, plan.token, layout)
            state.is_unconfirmed = False
            # Discord may have answered with the message of an earlier attempt, and its older content.
            self._have_writes_crossed |= was_unconfirmed
            self._is_stale |= plan.notification is not None

    async def _delete_leftovers(self) -> None:
        state = self.state
        while state.leftovers:
            old = min(state.leftovers)
            try:
                if token := state.leftovers[old]:
                    await self._api.delete_by_token(token, old)
                elif old != state.message_id:
                    await self._api.delete(state.channel_id, old)
            except Undelivered as error:
                if error.failure is Failure.UNSURE and not self._is_ephemeral:
                    raise
                if self._is_ephemeral and old in state.replaced:
                    state.replaced.remove(old)  # If it stays, a tap makes it the live one again.
            del state.leftovers[old]

    def _unrecorded(self) -> Post | None:
        state, post = self.state, self._post
        if self._is_ephemeral or (state.message_id == post.message_id and state.prompt == post.reminder):
            return None
        return Post(*post[:3], state.channel_id, state.message_id, state.prompt)

    async def _record(self) -> None:
        if post := self._unrecorded():
            await self._reports.record(post)
            self._post = post

    async def _recover(self, failure: Failure, message_id: int, token: Token | None) -> None:
        state = self.state
        if failure is Failure.MESSAGE_GONE and message_id:
            # A repeated nonce can be answered with a message that has gone since, and so can the next.
            state.is_unconfirmed = not self._is_ephemeral
            self.deleted(message_id)
        elif token and (self._is_ephemeral or failure in (Failure.TOKEN_DEAD, Failure.FORBIDDEN)):
            token.expires_at = 0
        elif failure is Failure.ARCHIVED and not state.wants_posting:
            state.wants_posting = True
        else:
            state.token = None
            await self._reports.refused(self._post, failure)

    def _try_again(self, at_once: bool = False) -> None:
        self.failures += 1
        self._is_stale = True
        if not at_once:
            self._pacer.back_off(self.failures)
