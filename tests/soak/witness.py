"""A simulated Discord that notes each tap and each post, and judges each request as it arrives."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from bot.clock import HOUR
from bot.screens.taps import Tap
from tests.loopback.calls import Call, Reply
from tests.loopback.gateway import Gateway
from tests.loopback.simulated import Message, Simulated
from tests.soak.disk import is_committed
from tests.soak.screens import Screen

_UPDATE = 7
# Far beyond Discord's three, since a busy machine makes answers late, and this looks for those never sent.
_ANSWER_SECONDS = 10


@dataclass
class Tapped:
    user_id: int
    tap: Tap
    answer: Screen | None = None
    """What the tapped message was redrawn as."""
    made_at: float = field(default_factory=time.time)
    answered_at: float = 0

    @property
    def is_acknowledged(self) -> bool:
        """A final panel answers both the last move and a tap that came too late, so it promises nothing."""
        if self.answer is None or self.answer.notice or self.answer.is_final:
            return False
        # A daily's result shows the last deal only to the tap that ended it.
        return not self.answer.doing("daily_review") or "Result of deal" in self.answer.text


class Posted(NamedTuple):
    channel_id: int
    taps: list[Tap]
    mentions: list[int]


class Witness(Simulated):
    def __init__(self, database: Path) -> None:
        super().__init__()
        self.taps: dict[str, Tapped] = {}
        self.posts: list[Posted] = []
        """All that the bot sent with its own token, also those deleted since."""
        self.live_panels: set[tuple[int, int]] = set()
        """The table and the person of each panel that the present process has answered a tap on."""
        self.requests: list[tuple[float, str]] = []
        """Those made with the bot's own token, as they took effect."""
        self.called_at: dict[int, float] = {}
        """When a lobby last called each person."""
        self.problems: list[str] = []
        self.counts: Counter[str] = Counter()
        self._database = database
        self._owed: dict[str, tuple[int, float]] = {}
        """By token: the session and the time of each interaction that the bot has not tried to answer."""
        self._unconfirmed: dict[tuple[int, str, str], int] = {}
        self._screens: dict[int, Screen] = {}
        self._called_to: dict[tuple[int, str, int], int] = {}
        """By night, round and person: the thread of their table."""
        self._have_called: set[int] = set()
        self._taken_back: set[tuple[int, Tap]] = set()

    def attach(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self.listen(gateway.dispatch)
        self.listen(self._heard)

    def screens(self, user_id: int | None, channel_id: int) -> list[Screen]:
        """What they see, the newest first. With None, only the public ones."""
        return [self._screens[message.id] for message in reversed(self.seen_by(user_id, channel_id))]

    def press(self, user_id: int, screen: Screen, tap: Tap, selected: str = "") -> None:
        self.taps[self.tap(user_id, screen.message, str(tap), selected)] = Tapped(user_id, tap)
        if tap.action == "ahead" and not tap.choice:
            self._taken_back.add((user_id, tap))

    def arrived(self, call: Call) -> None:
        """Before any fault: an answer that Discord loses was still given."""
        if call.parts[0] == "interactions" and self._owed.pop(call.parts[2], None):
            self.counts["interactions answered"] += 1
            self.require_answers(_ANSWER_SECONDS)
        if _is_post(call) and not (call.body.get("nonce") and call.body.get("enforce_nonce")):
            self.problems.append(f"a post in channel {call.parts[1]} has no nonce")

    def require_answers(self, older_than: float = 0) -> None:
        """Those of an earlier session may never have reached the bot."""
        for token, (session, sent_at) in list(self._owed.items()):
            is_overdue = time.monotonic() > sent_at + older_than
            if session == self._gateway.logins and is_overdue:
                what = self.taps[token].tap.action if token in self.taps else "a command"
                self.problems.append(f"an interaction was never answered ({what})")
            if session != self._gateway.logins or is_overdue:
                del self._owed[token]

    @property
    def owes_answers(self) -> bool:
        self.require_answers(_ANSWER_SECONDS)
        return bool(self._owed)

    def reply_lost(self, call: Call, reply: Reply) -> None:
        if _is_post(call) and reply.status == 200:
            self._unconfirmed[self._sameness(call)] = int(reply.body["id"])

    def answer(self, call: Call) -> Reply:
        reply = super().answer(call)
        if not call.is_exempt:
            made = reply.body["id"] if reply.status == 200 and _is_post(call) else ""
            self.requests.append((time.time(), f"{call.method} {call.path} {reply.status} {made}"))
        if reply.status == 501 or (reply.status == 400 and reply.body["code"] == 50035):
            self.problems.append(f"{call.method} {call.path}: {reply.body}")
        if reply.status == 200 and _is_post(call):
            self._check_twin(call, int(reply.body["id"]))
        tapped = self.taps.get(call.parts[2]) if call.is_exempt else None
        if tapped and reply.status == 200 and (components := _redrawing(call)) and not tapped.answer:
            tapped.answer, tapped.answered_at = Screen(components), time.time()
            if tapped.answer.is_panel:
                self.live_panels.add((tapped.tap.target, tapped.user_id))
            if tapped.is_acknowledged:
                self._check_disk(tapped)
        return reply

    def _heard(self, event: str, payload: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE" and self._gateway.connected.is_set():
            self._owed[payload["token"]] = (self._gateway.logins, time.monotonic())

    def written(self, message: Message) -> None:
        is_new = message.id not in self._screens
        screen = self._screens[message.id] = Screen(message.components, message)
        if is_new and not message.interaction_metadata:
            self.posts.append(Posted(message.channel_id, screen.taps, list(message.mention_user_ids)))
            if "This is your table" in message.content:
                self._check_seats(message, screen.table_id)
            if screen.doing("stop_calls"):
                self._check_call(message, screen.table_id)
        if not screen.is_hand:
            return
        readers = self.readers_of(message)
        self.counts["hands shown" if message.is_ephemeral else "hands shown by DM"] += 1
        if readers is None or screen.others & set(readers):
            self.problems.append(
                f"a hand was shown to {readers or 'everyone'} in channel {message.channel_id}"
            )

    def _check_seats(self, call: Message, night_id: int) -> None:
        its_round = call.content.splitlines()[0]
        for user_id in call.mention_user_ids:
            if self._called_to.setdefault((night_id, its_round, user_id), call.channel_id) != call.channel_id:
                self.problems.append(f"{user_id} was called to two tables in one round")

    def _check_call(self, call: Message, table_id: int) -> None:
        self.counts["calls for players"] += 1
        if table_id in self._have_called:
            self.problems.append(f"table {table_id:x} called for players twice")
        self._have_called.add(table_id)
        asked = {one.user_id for one in self.taps.values() if one.tap.action == "call_me"}
        for user_id in call.mention_user_ids:
            if user_id not in asked:
                self.problems.append(f"{user_id} was called without having asked")
            if time.time() < self.called_at.get(user_id, 0) + 2 * HOUR:
                self.problems.append(f"{user_id} was called twice in two hours")
            self.called_at[user_id] = time.time()

    def _check_disk(self, tapped: Tapped) -> None:
        tap = tapped.tap
        if tap.action == "ahead" and (tapped.user_id, tap._replace(choice="")) in self._taken_back:
            return
        found = is_committed(self._database, tapped.user_id, tap)
        self.counts["answers checked against the disk"] += found is not None
        if found is False:
            self.problems.append(f"{tap} was acknowledged before it was committed")

    def _check_twin(self, call: Call, message_id: int) -> None:
        """Only a table's message: two pings can read alike and be for different turns."""
        first = self._unconfirmed.pop(self._sameness(call), None)
        if first == message_id:
            self.counts["twins that a nonce prevented"] += 1
        elif first and self.message(int(call.parts[1]), first) and Screen(call.body["components"]).is_table:
            self.problems.append(f"a retry posted a twin in channel {call.parts[1]}")

    def _sameness(self, call: Call) -> tuple[int, str, str]:
        return self._gateway.logins, call.path, repr(call.body | {"nonce": None})


def _is_post(call: Call) -> bool:
    return call.method == "POST" and call.parts[0] == "channels" and call.parts[-1] == "messages"


def _redrawing(call: Call) -> list[dict[str, Any]] | None:
    """As the first answer, or after a deferral."""
    if call.parts[0] == "interactions":
        return call.body["data"]["components"] if call.body["type"] == _UPDATE else None
    return call.body["components"] if call.method == "PATCH" and call.parts[-1] == "@original" else None
