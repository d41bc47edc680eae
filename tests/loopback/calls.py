"""A request, its reply, and whatever answers it."""

from typing import Any, NamedTuple, Protocol


class Call(NamedTuple):
    method: str
    path: str
    """Without /api/v10."""
    parts: list[str]
    body: Any
    """The JSON, or None."""
    query: dict[str, str]
    files: list[tuple[str, bytes]]

    @property
    def is_exempt(self) -> bool:
        return self.parts[0] in ("interactions", "webhooks")


class Reply(NamedTuple):
    body: Any = None
    """JSON, as data or as bytes. None makes it a 204."""
    status: int = 200
    headers: dict[str, str] | None = None


def error(status: int, code: int, message: str) -> Reply:
    return Reply({"code": code, "message": message}, status)


class World(Protocol):
    def identity(self) -> tuple[dict[str, Any], int]:
        """The bot's user, and its application's id."""

    def guilds(self) -> list[dict[str, Any]]:
        """A GUILD_CREATE payload for each server that the bot is in."""

    def server_of(self, token: str) -> str:
        """The id of the server that an interaction came from, or of its channel if that is a DM."""

    def answer(self, call: Call) -> Reply:
        """Carries out a request that the limits and the faults let through."""
