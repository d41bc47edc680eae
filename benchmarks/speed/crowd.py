"""People at tables, who see what the bot sends and tap on it. Cheap, so that it is never the bottleneck."""

import asyncio
import time
from dataclasses import dataclass, field

from bot.delivery.permissions import EVERYTHING
from tests.loopback import canned
from tests.loopback.calls import Call, Reply
from tests.loopback.canned import APPLICATION_ID, BOT_USER, Canned

TABLES_A_SERVER = 10
_EPHEMERAL = 64
_NEW_MESSAGE, _UPDATE = 4, 7


@dataclass
class Message:
    id: str
    is_private: bool
    components: list = field(default_factory=list)
    changed_at: float = 0
    owner: int = 0
    """The person whose panel it is."""
    buttons: list[str] = field(default_factory=list)
    """The ids of those that are enabled."""
    dm_of: int = 0
    """The person in whose DM it is. That is also the DM's channel id."""

    def show(self, components: list) -> None:
        self.components, self.changed_at, self.buttons = components, time.monotonic(), []
        parts = list(components)
        while parts:
            part = parts.pop()
            parts += part.get("components", ())
            if "custom_id" in part and not part.get("disabled"):
                self.buttons.append(part["custom_id"])

    def enabled(self, action: str) -> list[str]:
        """Without the cards that are picked already."""
        prefix = f"1:{action}:"
        found = [button for button in self.buttons if button.startswith(prefix)]
        return [button for button in found if not _is_picked(button)] if action.endswith("pick") else found


def _is_picked(button: str) -> bool:
    card, *picked = button.rpartition(":")[2].split()
    return card in picked


@dataclass
class Room:
    guild_id: int
    channel_id: int
    table: Message | None = None
    panels: dict[int, Message] = field(default_factory=dict)

    @property
    def people(self) -> list[int]:
        """One table in five has two people, and two computers. A person's id is the channel's and a digit."""
        return [self.channel_id * 10 + seat for seat in range(4 if self.channel_id % 5 else 2)]

    @property
    def by_dm(self) -> list[int]:
        """One guest at two tables in five: a ninth of all people."""
        return self.people[1:2] if self.channel_id % 5 in (1, 2) else []


@dataclass
class _Interaction:
    room: Room
    user_id: int
    original: Message | None
    answered: asyncio.Future


class Crowd(Canned):
    def __init__(self, rooms: int, a_server: int = TABLES_A_SERVER) -> None:
        super().__init__()
        self.dispatch = None
        self.on_panel = lambda panel: None
        self.a_server = a_server
        self.rooms = [Room(10**15 + number // a_server, 2 * 10**15 + number) for number in range(rooms)]
        self._by_channel = {str(room.channel_id): room for room in self.rooms}
        self._tokens: dict[str, _Interaction] = {}
        self.posts: list[tuple[Room, Message]] = []
        self.servers = [_guild(self.rooms[first : first + a_server]) for first in range(0, rooms, a_server)]

    def server_of(self, token: str) -> str:
        return str(self._tokens[token].room.guild_id) if token in self._tokens else token

    def tap(self, room: Room, user_id: int, message: Message, custom_id: str) -> asyncio.Future:
        """Resolves to the time at which the bot's answer arrived."""
        data = {"custom_id": custom_id, "component_type": 2}
        return self._interact(
            room, user_id, message, {"type": 3, "data": data, "message": _wire(room, message)}
        )

    def command(self, room: Room, user_id: int, name: str, **given: int | str) -> asyncio.Future:
        options = [
            {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
            for key, value in given.items()
        ]
        data = {"id": "1", "name": name, "type": 1, "options": options}
        return self._interact(room, user_id, None, {"type": 2, "data": data})

    def answer(self, call: Call) -> Reply:
        match call.method, call.parts:
            case "POST", ["interactions", interaction_id, token, _]:
                return self._first_answer(interaction_id, self._tokens[token], call.body)
            case "POST", ["webhooks", _, token]:
                interaction = self._tokens[token]
                return self._post(interaction.room, interaction.user_id, call.body)[1]
            case "PATCH", ["webhooks", _, token, _, reference]:
                interaction = self._tokens[token]
                is_original = reference in ("@original", interaction.original and interaction.original.id)
                if interaction.original is None:  # It turns "thinking" into a message.
                    interaction.original, reply = self._post(
                        interaction.room, interaction.user_id, {**call.body, "flags": _EPHEMERAL}
                    )
                    return reply
                message = (
                    interaction.original if is_original else interaction.room.panels[interaction.user_id]
                )
                return self._edit(interaction.room, message, call.body)
            case "POST", ["users", _, "channels"]:
                user_id = int(call.body["recipient_id"])
                return Reply({"id": str(user_id), "type": 1, "recipients": [canned.user(user_id)]})
            case "POST", ["channels", dm, "messages"] if dm not in self._by_channel:
                room = self._by_channel[dm[:-1]]
                room.panels[int(dm)] = panel = Message(self.snowflake(), False, owner=int(dm), dm_of=int(dm))
                return self._edit(room, panel, call.body)
            case "PATCH", ["channels", dm, "messages", message_id] if dm not in self._by_channel:
                room = self._by_channel[dm[:-1]]
                is_panel = (panel := room.panels[int(dm)]).id == message_id
                return self._edit(room, panel if is_panel else Message(message_id, True), call.body)
            case "POST", ["channels", channel, "messages"]:
                message, reply = self._post(self._by_channel[channel], 0, call.body)
                self.posts.append((self._by_channel[channel], message))
                return reply
            case "PATCH", ["channels", channel, "messages", message_id]:
                room = self._by_channel[channel]
                is_table = room.table and room.table.id == message_id
                return self._edit(room, room.table if is_table else Message(message_id, False), call.body)
        return super().answer(call)

    def _interact(self, room: Room, user_id: int, message: Message | None, payload: dict) -> asyncio.Future:
        interaction_id = self.snowflake()
        token = interaction_id.ljust(200, "t")
        answered = asyncio.get_running_loop().create_future()
        self._tokens[token] = _Interaction(room, user_id, message, answered)
        if message and message.dm_of:
            place = {"channel": {"id": str(user_id), "type": 1}, "user": canned.user(user_id)}
        else:
            place = {
                "guild_id": str(room.guild_id),
                "channel": {"id": str(room.channel_id), "type": 0},
                "member": {**canned.member(user_id), "permissions": "0"},
            }
        self.dispatch(
            "INTERACTION_CREATE",
            {
                **payload,
                "id": interaction_id,
                "application_id": str(APPLICATION_ID),
                "token": token,
                "version": 1,
                **place,
                "app_permissions": str(EVERYTHING.value),
                "attachment_size_limit": 10 << 20,
                "locale": "en-US",
            },
        )
        return answered

    def _first_answer(self, interaction_id: str, interaction: _Interaction, body: dict) -> Reply:
        shown = Reply()
        if body["type"] == _NEW_MESSAGE:
            interaction.original, shown = self._post(interaction.room, interaction.user_id, body["data"])
        elif body["type"] == _UPDATE:
            shown = self._edit(interaction.room, interaction.original, body["data"])
        if not interaction.answered.done():
            interaction.answered.set_result(time.monotonic())
        return canned.answered(interaction_id, body["type"], shown.body)

    def _post(self, room: Room, user_id: int, body: dict) -> tuple[Message, Reply]:
        message = Message(self.snowflake(), bool(body.get("flags", 0) & _EPHEMERAL))
        reply = self._edit(room, message, body, "MESSAGE_CREATE")
        if message.enabled("refresh") or message.enabled("daily_refresh"):
            room.panels[user_id], message.owner = message, user_id
            self.on_panel(message)
        elif message.enabled("more") or message.enabled("rematch"):
            room.table = message
        return message, reply

    def _edit(self, room: Room, message: Message, body: dict, event: str = "MESSAGE_UPDATE") -> Reply:
        """As Discord does, it replies with the whole message, and tells the gateway of a public one."""
        message.show(body.get("components", []))
        if message.owner:
            self.on_panel(message)
        wire = _wire(room, message)
        if not (message.is_private or message.dm_of):
            self.dispatch(event, wire)
        return Reply(wire)


def _wire(room: Room, shown: Message) -> dict:
    flags = 1 << 15 | _EPHEMERAL * shown.is_private
    if shown.dm_of:
        return canned.message(shown.id, str(shown.dm_of), flags=flags, components=shown.components)
    return canned.message(
        shown.id, str(room.channel_id), guild_id=str(room.guild_id), flags=flags, components=shown.components
    )


def _guild(rooms: list[Room]) -> dict:
    guild_id = str(rooms[0].guild_id)
    everyone = {"id": guild_id, "name": "@everyone", "permissions": str(EVERYTHING.value), "position": 0}
    return {
        "id": guild_id,
        "name": "Server",
        "roles": [everyone],
        "members": [{**canned.member(APPLICATION_ID), "user": BOT_USER}],
        "channels": [
            {"id": str(room.channel_id), "type": 0, "name": "cards", "position": 0} for room in rooms
        ],
    }
