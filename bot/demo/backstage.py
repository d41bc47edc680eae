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
        # simcord gives a start only 5 s, in which a busy machine cannot draw the samples' weekly post.
        await super()._settle_internal(**{**options, "idle": 0.005, "timeout": self.settle_timeout})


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


def offer_rooms(preview: Any) -> None:
    """simcord shows one channel. Here each page moves between it, its threads and its viewer's DM.

    A page's snapshot lists these rooms, and simcord's action `viewer` takes a `room_id` too.
    """
    home, members = preview.channel, {member.id: member for member in preview.viewers}
    users = tuple(member.user for member in members.values())
    act, publish = preview._action, preview._publish

    def rooms_of(viewer_id: int) -> dict[str, simcord.ChannelHandle]:
        return {str(room.id): room for room in (home, *home.threads, members[viewer_id].user.dm_channel)}

    def publish_with_rooms(page: Any, **options: Any) -> None:
        publish(page, **options)
        page.snapshot["rooms"] = [
            {
                "id": room_id,
                "name": f"#{room.name}" if room.guild else "DM",
                "newest": str(_newest_message(preview.env, room, page.viewer.id)),
            }
            for room_id, room in rooms_of(page.viewer.id).items()
        ]

    async def act_in_room(context_id: str | None, body: Any) -> Any:
        page = preview._get_page(context_id)
        room = before = rooms_of(page.viewer.id).get(str(page.channel_id), home)
        if isinstance(body, Mapping) and body.get("kind") == "viewer":
            rooms = rooms_of(preview._viewer(body.get("viewer_id")).id)
            # Another person sees the same channel or thread, but their own DM.
            same = room if room.guild else [*rooms.values()][-1]
            room = rooms.get(str(body.get("room_id")), same)
        # In a DM a person acts as a user, and not as a member of the server.
        page.channel_id, preview.channel = room.id, room
        preview.viewers = tuple(members.values()) if room.guild else users
        try:
            receipt = await act(context_id, body)
        finally:
            preview.channel, preview.viewers = home, tuple(members.values())
        if receipt["rejected"]:
            page.channel_id = before.id
        return receipt

    preview._action, preview._publish = act_in_room, publish_with_rooms


def _newest_message(env: simcord.Env, room: simcord.ChannelHandle, viewer_id: int) -> int:
    messages = env.backend.messages.get(room.id, {}).values()
    return max((message.id for message in messages if message.visible_to(viewer_id)), default=0)


class PatientPreview:
    """simcord refuses whatever the browser sends during a step of time, or from a picture just replaced.

    Here it waits its turn instead, and goes through if its button is still there.
    """

    def __init__(
        self, preview: Any, turn: asyncio.Lock, before: Callable[[int, str], Awaitable[None]]
    ) -> None:
        """`before` is told the channel, and each command's name or button's id."""
        self._preview = preview
        self._turn = turn
        self._before = before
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
                page = self._preview._get_page(context_id)
                if body.get("kind") == "run_command" and body.get("path"):
                    await self._before(page.channel_id, body["path"][0])
                elif meant := self._meant(page, body):
                    await self._before(page.channel_id, meant.partition("/")[2])
                body = self._brought_up_to_date(page, body)
            return await self._act(context_id, body)

    def _meant(self, page: Any, body: Mapping[str, Any]) -> str | None:
        """A control's key is its position, which may by now be another button's."""
        seen = self._controls.get((page.id, body.get("published_revision", 0)), {})
        return seen.get(body.get("control_key", ""))

    def _brought_up_to_date(self, page: Any, body: Mapping[str, Any]) -> Mapping[str, Any]:
        current = {**body, "published_revision": page.revision}
        if body.get("kind") not in ("click", "select"):
            return current
        meant = self._meant(page, body)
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
