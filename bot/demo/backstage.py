"""What simcord needs to be played live. Every use of its non-public parts in the demo is here."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any

import simcord
from aiohttp import web

_REVISIONS_REMEMBERED = 64
# Discord sizes an emoji by the text around it, which is what makes the cards of a trick large.
_DISCORD_SIZES = """
.text-display h1 { font-size: 24px; line-height: 34px; }
.text-display .custom-emoji { width: 1.375em; height: 1.375em; }
"""


class SteppedEnv(simcord.Env):
    """Timers fire only as time is advanced, so a tap waits for slow work but never for the next move."""

    def _schedule_timer(self, record: Any, callback: Any, args: Any, schedule_context: Any) -> None:
        pass

    async def _settle_internal(self, **options: Any) -> None:
        await super()._settle_internal(**{**options, "idle": 0.005})


def size_emoji_like_discord(preview: simcord.Preview) -> None:
    """Call before the preview is entered."""
    server: Any = preview._server
    serve = server._static

    async def static(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if request.path == "/preview.css":
            response.text = f"{response.text}{_DISCORD_SIZES}"
        return response

    server._static = static


class PatientPreview:
    """simcord refuses whatever the browser sends during a step of time, or from a picture just replaced.

    Here it waits its turn instead, and goes through if its button is still there.
    """

    def __init__(
        self, preview: Any, turn: asyncio.Lock, before_command: Callable[[str], Awaitable[None]]
    ) -> None:
        self._preview = preview
        self._turn = turn
        self._before_command = before_command
        self._controls: OrderedDict[tuple[str, int], dict[str, str]] = OrderedDict()
        self._act, preview._action = preview._action, self._action
        self._show, preview._publish = preview._publish, self._publish

    def _publish(self, page: Any, **options: Any) -> None:
        self._show(page, **options)
        self._controls[page.id, page.revision] = dict(_controls(page.snapshot["messages"]))
        if len(self._controls) > _REVISIONS_REMEMBERED:
            self._controls.popitem(last=False)

    async def _action(self, context_id: str | None, body: Any) -> Any:
        async with self._turn:
            if isinstance(body, Mapping):
                if body.get("kind") == "run_command" and body.get("path"):
                    await self._before_command(body["path"][0])
                body = self._brought_up_to_date(self._preview._get_page(context_id), body)
            return await self._act(context_id, body)

    def _brought_up_to_date(self, page: Any, body: Mapping[str, Any]) -> Mapping[str, Any]:
        current = {**body, "published_revision": page.revision}
        if body.get("kind") not in ("click", "select"):
            return current
        # A control's key is its position, which may by now be another button's.
        seen = self._controls.get((page.id, body.get("published_revision", 0)), {})
        meant = seen.get(body.get("control_key", ""))
        for key, identity in _controls(page.snapshot["messages"]):
            if identity == meant:
                return {**current, "control_key": key}
        return body


def _controls(part: Any) -> Iterator[tuple[str, str]]:
    """Each control's key, with its message and custom id."""
    if isinstance(part, dict):
        if "control_key" in part and "custom_id" in part:
            message = part["control_key"].partition(":component:")[0]
            yield part["control_key"], f"{message}/{part['custom_id']}"
        part = list(part.values())
    if isinstance(part, list):
        for child in part:
            yield from _controls(child)
