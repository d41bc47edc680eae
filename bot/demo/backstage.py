"""What simcord needs to be played live. Every use of its non-public parts in the demo is here.

The same goes for the browser, in app.js and preview.css, which this module adds to the page.
"""

import asyncio
import re
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

import simcord
from aiohttp import web

_REVISIONS_REMEMBERED = 64
_ADDITIONS = ("preview.css", "app.js")


class SteppedEnv(simcord.Env):
    """Timers fire only as time is advanced, so a tap waits for slow work but never for the next move."""

    def _schedule_timer(self, record: Any, callback: Any, args: Any, schedule_context: Any) -> None:
        pass

    async def _settle_internal(self, **options: Any) -> None:
        await super()._settle_internal(**{**options, "idle": 0.005})


def set_scene(env: simcord.Env, now: float, bot_name: str) -> None:
    """Sets the simulated time and the bot's name. Call it before the bot starts."""
    env.backend.advance_clock(max(0, now - env.now().timestamp()))
    env.backend.edit_bot_profile(bot_name)


def uploaded_emoji(env: simcord.Env) -> dict[str, str]:
    """Returns each emoji's name, by the address at which the browser looks for its picture."""
    return {
        f"https://cdn.simcord.invalid/emojis/{emoji.id}.png": emoji.name
        for emoji in env.backend.application_emojis.values()
    }


def behave_like_discord(preview: simcord.Preview) -> None:
    """Appends our style and script to simcord's files of the same names. Call before entering the preview."""
    server: Any = preview._server
    serve = server._static
    additions = {f"/{name}": Path(__file__).with_name(name).read_text("utf-8") for name in _ADDITIONS}

    async def static(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if request.path in additions:
            response.text = f"{response.text}{additions[request.path]}"
        return response

    server._static = static


def serve_as_they_are(preview: Any, filenames: Collection[str]) -> None:
    """simcord decodes each picture in a new process first, which is too slow for a card just played."""
    prepare = preview._prepare_asset

    async def prepare_asset(context_id: str, asset_id: str, **options: Any) -> Any:
        content_type, body, filename = await prepare(context_id, asset_id, download=True)
        if filename in filenames:
            return content_type, body, filename
        return await prepare(context_id, asset_id, **options)

    preview._prepare_asset = prepare_asset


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
        self._act, preview._action = preview._action, self.receive
        self._show, preview._publish = preview._publish, self._publish

    def _publish(self, page: Any, **options: Any) -> None:
        self._show(page, **options)
        self._controls[page.id, page.revision] = dict(_controls(page.snapshot["messages"]))
        if len(self._controls) > _REVISIONS_REMEMBERED:
            self._controls.popitem(last=False)

    async def receive(self, context_id: str | None, body: Any) -> Any:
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
    """Yields each control's key, with its message and custom id."""
    if isinstance(part, dict):
        if "control_key" in part and "custom_id" in part:
            message = part["control_key"].partition(":component:")[0]
            # A card that was tapped ahead is the same card once the turn has come.
            yield part["control_key"], f"{message}/{re.sub(':(ahead|try):', ':move:', part['custom_id'])}"
        part = list(part.values())
    if isinstance(part, list):
        for child in part:
            yield from _controls(child)


async def close_bot(env: simcord.Env) -> None:
    """Closes the bot from within its own scope, where both of its clocks are the simulated ones."""
    with env._bot_scope():
        await env.bot.close()
