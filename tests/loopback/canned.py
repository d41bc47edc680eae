"""Just enough of Discord for the bot to start and play, remembering no message."""

import itertools
import time
from typing import Any

from tests.loopback.calls import Call, Reply, error

APPLICATION_ID = 1 << 40
BOT_USER = {"id": str(APPLICATION_ID), "username": "Adut", "discriminator": "0", "avatar": None, "bot": True}
_APPLICATION = {
    **dict.fromkeys(("name", "description", "verify_key"), "Adut"),
    "id": str(APPLICATION_ID),
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": BOT_USER,
}
_DISCORD_EPOCH_MS = 1_420_070_400_000
_WHEN = "2026-01-01T00:00:00+00:00"


def user(user_id: int) -> dict[str, Any]:
    return {"id": str(user_id), "username": f"Player {user_id % 1000}", "discriminator": "0", "avatar": None}


def member(user_id: int) -> dict[str, Any]:
    return {"user": user(user_id), "roles": [], "joined_at": _WHEN, "flags": 0}


def message(message_id: str, channel_id: str, **fields: Any) -> dict[str, Any]:
    return {
        "id": message_id,
        "channel_id": channel_id,
        "author": BOT_USER,
        "content": "",
        "timestamp": _WHEN,
        "edited_timestamp": _WHEN,
        "type": 0,
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
        **dict.fromkeys(("mentions", "mention_roles", "attachments", "embeds"), ()),
        **fields,
    }


def answered(interaction_id: str, kind: int, shown: dict[str, Any] | None) -> Reply:
    """discord.py always asks for the message that an answer made or changed."""
    resource = {"type": kind, "message": shown} if shown else {"type": kind}
    return Reply(
        {
            "interaction": {"id": interaction_id, "response_message_id": shown and shown["id"]},
            "resource": resource,
        }
    )


class Canned:
    """Fill `servers` with GUILD_CREATE payloads; extend `answer` to watch what the bot sends."""

    def __init__(self) -> None:
        self.servers: list[dict[str, Any]] = []
        self.emoji: list[dict[str, str]] = []
        self._commands: list[dict[str, Any]] = []
        self._serials = itertools.count()

    def identity(self) -> tuple[dict[str, Any], int]:
        return BOT_USER, APPLICATION_ID

    def guilds(self) -> list[dict[str, Any]]:
        return self.servers

    def server_of(self, token: str) -> str:
        """It makes no interactions, so each token counts as a server of its own."""
        return token

    def snowflake(self) -> str:
        return str((int(time.time() * 1000) - _DISCORD_EPOCH_MS) << 22 | next(self._serials) % (1 << 22))

    def answer(self, call: Call) -> Reply:
        match call.method, call.parts:
            case _, ["interactions", interaction, *_]:
                return answered(interaction, call.body["type"], message(self.snowflake(), "1"))
            case ("DELETE" | "PUT", ["channels" | "webhooks", *_]):
                return Reply()
            case "GET", ["channels", _, "messages"]:
                return Reply([])
            case "PATCH", [*_, message_id] if message_id.isdigit():
                return Reply(message(message_id, "1"))
            case _, ["webhooks" | "channels", *_]:
                return Reply(message(self.snowflake(), "1"))
            case _, ["users", _, "channels"]:
                return Reply(
                    {"id": self.snowflake(), "type": 1, "recipients": [user(call.body["recipient_id"])]}
                )
            case _, ["guilds", _, "members", user_id]:
                return Reply(member(int(user_id)))
        return self._answer_at_start(call)

    def _answer_at_start(self, call: Call) -> Reply:
        match call.method, call.parts:
            case "GET", ["users", "@me"]:
                return Reply(BOT_USER)
            case "GET", ["oauth2", "applications", "@me"]:
                return Reply(_APPLICATION)
            case method, ["applications", application, "commands"]:
                if method == "PUT":
                    ids = {"application_id": application, "description": ""}
                    self._commands = [{**ids, **one, "id": self.snowflake()} for one in call.body]
                return Reply(self._commands)
            case "GET", ["applications", _, "emojis"]:
                return Reply({"items": self.emoji})
            case "POST", ["applications", _, "emojis"]:
                self.emoji.append({"name": call.body["name"], "id": self.snowflake()})
                return Reply(self.emoji[-1])
        return error(404, 0, f"No canned reply to {call.method} {call.path}")
