"""A Discord that keeps its messages: simcord's backend in real time, with nonces.

This is the loopback server's one module for simcord's non-public parts.
"""

import io
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

import discord
import simcord.http.routes  # noqa: F401 - importing it registers them
from simcord import interactions
from simcord._clock import Clock
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Message
from simcord.http import router

from tests.loopback.calls import Call, Reply

__all__ = ["Message", "Simulated"]

_NONCE_SECONDS = 180
_COMMAND, _COMPONENT = 2, 3
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class _WallClock(Clock):
    """It makes the backend's three-second deadline and its token expiry real."""

    def now(self) -> datetime:
        return datetime.now(UTC)


class _Watched(Backend):
    """Its events say nothing of ephemeral messages."""

    def __init__(self, written: Callable[[Message], None]) -> None:
        super().__init__(clock=_WallClock())
        self._written = written

    def commit_message(self, *args: Any, **kwargs: Any) -> Message:
        self._written(message := super().commit_message(*args, **kwargs))
        return message

    def edit_message(self, *args: Any, **kwargs: Any) -> Message:
        self._written(message := super().edit_message(*args, **kwargs))
        return message


class Simulated:
    def __init__(self) -> None:
        self._backend = _Watched(self.written)
        self._nonces: dict[str, tuple[float, Reply]] = {}
        self._servers_by_token: dict[str, str] = {}

    def listen(self, listener: Callable[[str, Mapping[str, Any]], None]) -> None:
        """For `Gateway.dispatch`."""
        self._backend.subscribers.append(listener)

    def written(self, message: Message) -> None:
        """For a subclass: any message that has just been posted or edited."""

    def identity(self) -> tuple[dict[str, Any], int]:
        return dict(serializers.user_payload(self._backend.bot_user)), self._backend.application_id

    def guilds(self) -> list[dict[str, Any]]:
        backend = self._backend
        return [dict(serializers.guild_create_payload(backend, one)) for one in backend.guilds.values()]

    def server_of(self, token: str) -> str:
        return self._servers_by_token[token]

    def answer(self, call: Call) -> Reply:
        nonce = isinstance(call.body, dict) and call.body.get("enforce_nonce") and call.body["nonce"]
        if nonce in self._nonces and time.monotonic() < self._nonces[nonce][0]:
            return self._nonces[nonce][1]
        files = [discord.File(io.BytesIO(data), name) for name, data in call.files]
        try:
            body = router.dispatch(
                self._backend, call.method, call.path, json=call.body, params=call.query, files=files
            )
        except BackendError as error:
            return Reply(error.to_json(), error.status)
        finally:
            # These would keep every request of a long run.
            self._backend.http_requests.clear()
            self._backend.transcript.clear()
        if nonce:
            self._nonces[nonce] = (time.monotonic() + _NONCE_SECONDS, Reply(body))
        return Reply(body)

    def add_server(self, name: str) -> int:
        return self._backend.create_guild(name).id

    def add_channel(self, guild_id: int, name: str) -> int:
        return self._backend.create_channel(guild_id, name).id

    def add_person(self, guild_id: int, name: str) -> int:
        return self._backend.add_member(guild_id, self._backend.make_user(name).id).user_id

    def add_member(self, guild_id: int, user_id: int) -> None:
        self._backend.add_member(guild_id, user_id)

    def dm_of(self, user_id: int) -> int:
        return self._backend.get_dm_channel(user_id).id

    def threads_of(self, channel_id: int) -> list[int]:
        return [one.id for one in self._backend.channels.values() if one.parent_id == channel_id]

    def message(self, channel_id: int, message_id: int) -> Message | None:
        return self._backend.messages[channel_id].get(message_id)

    def readers_of(self, message: Message) -> list[str] | None:
        """The names of those who can see it, or None if the whole server can."""
        backend = self._backend
        if message.is_ephemeral:
            user_ids = (
                [int(message.interaction_metadata["user"]["id"])] if message.interaction_metadata else []
            )
        elif (channel := backend.get_channel(message.channel_id)).guild_id is None:
            user_ids = channel.recipient_ids
        else:
            return None
        return [backend.get_user(user_id).name for user_id in user_ids]

    def add_emoji(self, name: str) -> str:
        return str(self._backend.create_application_emoji(name).id)

    def seen_by(self, user_id: int | None, channel_id: int) -> list[Message]:
        """The bot's messages, oldest first. With None, only the public ones."""
        bot_id, messages = self._backend.bot_user.id, self._backend.messages[channel_id].values()
        return [one for one in messages if one.author_id == bot_id and one.visible_to(user_id)]

    def chat(self, user_id: int, channel_id: int) -> None:
        self._backend.create_message(channel_id, user_id, "…")

    def delete(self, message: Message) -> None:
        self._backend.delete_message(message.channel_id, message.id)

    def command(self, user_id: int, channel_id: int, name: str, **options: str | int) -> str:
        """Returns the interaction's token, as `tap` does."""
        typed = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
            for key, value in options.items()
        ]
        return self._interact(user_id, channel_id, {"id": "1", "name": name, "type": 1, "options": typed})

    def tap(self, user_id: int, message: Message, custom_id: str, selected: str = "") -> str:
        kind = {"component_type": 3, "values": [selected]} if selected else {"component_type": 2}
        data = {"custom_id": custom_id, **kind}
        return self._interact(user_id, message.channel_id, data, message)

    def _interact(
        self, user_id: int, channel_id: int, data: dict[str, Any], on: Message | None = None
    ) -> str:
        backend = self._backend
        record, payload = interactions.base_payload(
            backend,
            type=_COMPONENT if on else _COMMAND,
            channel_id=channel_id,
            guild_id=backend.get_channel(channel_id).guild_id,
            user_id=user_id,
            data=data,
        )
        if on:
            record.source_message_id = on.id
            payload["message"] = dict(serializers.message_payload(backend, on))
        self._servers_by_token[record.token] = str(backend.get_channel(channel_id).guild_id or channel_id)
        backend.emit("INTERACTION_CREATE", payload)
        return record.token
