"""People at tables, who see what the bot sends and tap on it. Cheap, so that it is never the bottleneck."""

import asyncio
import time
from dataclasses import dataclass, field

from benchmarks.loopback.calls import Call, Reply
from benchmarks.loopback.canned import APPLICATION_ID, BOT_USER, Canned
from bot.delivery.permissions import EVERYTHING

TABLES_A_SERVER = 10
_EPHEMERAL = 64
_NEW_MESSAGE, _UPDATE = 4, 7
_WHEN = "2026-01-01T00:00:00+00:00"


@dataclass
class Message:
    id: str
    is_private: bool
    components: list = field(default_factory=list)
    changed_at: float = 0
    behind_since: float = 0
    on_change: object = None

    def enabled(self, action: str) -> list[str]:
        found, parts = [], list(self.components)
        while parts:
            part = parts.pop()
            parts += part.get("components", ())
            if part.get("custom_id", "").startswith(f"1:{action}:") and not part.get("disabled"):
                found.append(part["custom_id"])
        return found


@dataclass
class Room:
    guild_id: int
    channel_id: int
    table: Message | None = None
    panels: dict[int, Message] = field(default_factory=dict)


@dataclass
class _Interaction:
    room: Room
    user_id: int
    original: Message | None
    answered: asyncio.Future


def guild_of(room_number: int) -> int:
    return 10**15 + room_number // TABLES_A_SERVER


def channel_of(room_number: int) -> int:
    return 2 * 10**15 + room_number


class Crowd(Canned):
    def __init__(self, rooms: int) -> None:
        super().__init__()
        self.dispatch = None
        self.rooms = [Room(guild_of(number), channel_of(number)) for number in range(rooms)]
        self._by_channel = {str(room.channel_id): room for room in self.rooms}
        self._tokens: dict[str, _Interaction] = {}
        self.servers = [
            _guild(self.rooms[first : first + TABLES_A_SERVER]) for first in range(0, rooms, TABLES_A_SERVER)
        ]

    def tap(self, room: Room, user_id: int, message: Message, custom_id: str) -> asyncio.Future:
        """Resolves to the time at which the bot's answer arrived."""
        data = {"custom_id": custom_id, "component_type": 2}
        return self._interact(
            room, user_id, message, {"type": 3, "data": data, "message": _wire(room, message)}
        )

    def command(self, room: Room, user_id: int, name: str, **numbers: int) -> asyncio.Future:
        options = [{"name": key, "type": 4, "value": value} for key, value in numbers.items()]
        data = {"id": "1", "name": name, "type": 1, "options": options}
        return self._interact(room, user_id, None, {"type": 2, "data": data})

    def answer(self, call: Call) -> Reply:
        match call.method, call.parts:
            case "POST", ["interactions", _, token, _]:
                return self._first_answer(self._tokens[token], call.body)
            case "POST", ["webhooks", _, token]:
                interaction = self._tokens[token]
                return self._post(interaction.room, interaction.user_id, call.body)[1]
            case "PATCH", ["webhooks", _, token, _, reference]:
                interaction = self._tokens[token]
                is_original = reference == "@original"
                message = (
                    interaction.original if is_original else interaction.room.panels[interaction.user_id]
                )
                return self._edit(interaction.room, message, call.body)
            case "GET", ["channels", _, "messages"]:
                return Reply([])
            case "POST", ["channels", channel, "messages"]:
                return self._post(self._by_channel[channel], 0, call.body)[1]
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
        self.dispatch(
            "INTERACTION_CREATE",
            {
                **payload,
                "id": interaction_id,
                "application_id": str(APPLICATION_ID),
                "token": token,
                "version": 1,
                "guild_id": str(room.guild_id),
                "channel": {"id": str(room.channel_id), "type": 0},
                "member": {**_member(user_id), "permissions": "0"},
                "app_permissions": str(EVERYTHING.value),
                "attachment_size_limit": 10 << 20,
                "locale": "en-US",
            },
        )
        return answered

    def _first_answer(self, interaction: _Interaction, body: dict) -> Reply:
        reply = Reply()
        if body["type"] == _NEW_MESSAGE:
            interaction.original, _ = self._post(interaction.room, interaction.user_id, body["data"])
            reply = Reply({"interaction": {"response_message_id": interaction.original.id}})
        elif body["type"] == _UPDATE:
            self._edit(interaction.room, interaction.original, body["data"])
        if not interaction.answered.done():
            interaction.answered.set_result(time.monotonic())
        return reply

    def _post(self, room: Room, user_id: int, body: dict) -> tuple[Message, Reply]:
        message = Message(self.snowflake(), bool(body.get("flags", 0) & _EPHEMERAL))
        reply = self._edit(room, message, body, "MESSAGE_CREATE")
        if message.enabled("refresh"):
            room.panels[user_id] = message
        elif message.enabled("more") or message.enabled("rematch"):
            room.table = message
        return message, reply

    def _edit(self, room: Room, message: Message, body: dict, event: str = "MESSAGE_UPDATE") -> Reply:
        """As Discord does, it replies with the whole message, and tells the gateway of a public one."""
        message.components, message.changed_at = body["components"], time.monotonic()
        if watcher := message.on_change:
            message.on_change = None
            watcher(message)
        wire = _wire(room, message)
        if not message.is_private:
            self.dispatch(event, wire)
        return Reply(wire)


def _wire(room: Room, message: Message) -> dict:
    return {
        "id": message.id,
        "channel_id": str(room.channel_id),
        "guild_id": str(room.guild_id),
        "author": BOT_USER,
        "content": "",
        "timestamp": _WHEN,
        "edited_timestamp": _WHEN,
        "type": 0,
        "flags": 1 << 15 | _EPHEMERAL * message.is_private,
        "components": message.components,
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
        **dict.fromkeys(("mentions", "mention_roles", "attachments", "embeds"), ()),
    }


def _member(user_id: int) -> dict:
    user = {"id": str(user_id), "username": f"Player {user_id % 1000}", "discriminator": "0", "avatar": None}
    return {"user": user, "roles": [], "joined_at": _WHEN, "flags": 0}


def _guild(rooms: list[Room]) -> dict:
    guild_id = str(rooms[0].guild_id)
    everyone = {"id": guild_id, "name": "@everyone", "permissions": str(EVERYTHING.value), "position": 0}
    return {
        "id": guild_id,
        "name": "Server",
        "roles": [everyone],
        "members": [{**_member(APPLICATION_ID), "user": BOT_USER}],
        "channels": [
            {"id": str(room.channel_id), "type": 0, "name": "cards", "position": 0} for room in rooms
        ],
    }
