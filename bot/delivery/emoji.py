"""Uploads the card faces as application emoji: once, and again only when a face changes."""

import contextlib
import hashlib
import logging
from collections.abc import Callable, Mapping

from discord import PartialEmoji
from discord.ext import tasks

from bot.clock import HOUR
from bot.delivery.api import Api
from bot.delivery.failures import Undelivered
from bot.screens.art import face_files
from bot.screens.faces import Faces

log = logging.getLogger(__name__)

# Tables that were running come first after a start.
UPLOAD_DELAY_SECONDS = 5
_LONGEST_DELAY_SECONDS = 6 * HOUR


def emoji_name(key: str, png: bytes) -> str:
    """The picture's hash is in the name, so Discord's own list says what is up to date."""
    return f"{key}_{hashlib.sha256(png).hexdigest()[:4]}"


def uploaded_faces(ids: Mapping[str, int]) -> dict[str, PartialEmoji]:
    """Picks the current card faces out of the application's emoji, whose ids are given by name."""
    names = {key: emoji_name(key, png) for key, png in face_files().items()}
    return {key: PartialEmoji(name=name, id=ids[name]) for key, name in names.items() if name in ids}


class EmojiUpload:
    """Old faces are left in place, since old messages still show them."""

    def __init__(self, api: Api, faces: Faces, redraw: Callable[[], None]) -> None:
        self._api = api
        self._faces = faces
        self._redraw = redraw
        self._delay = UPLOAD_DELAY_SECONDS
        self._is_trusted = True

    def start(self) -> None:
        """Plain text serves until Discord has listed the emoji, and any that it lacks have been uploaded."""
        self._attempts.start()

    def stop(self) -> None:
        self._attempts.cancel()

    def distrust(self) -> None:
        """Falls back to plain text after Discord refused an emoji, which somebody may have deleted."""
        self._is_trusted = False
        self._faces.use({})
        if not self._attempts.is_running():
            self._attempts.start()

    @tasks.loop(seconds=UPLOAD_DELAY_SECONDS)
    async def _attempts(self) -> None:
        # The first round comes at once, and uploads nothing.
        if await (self._upload() if self._attempts.current_loop else self._use_listed()):
            self._redraw()
            self._attempts.stop()
            return
        self._attempts.change_interval(seconds=self._delay)
        self._delay = min(4 * self._delay, _LONGEST_DELAY_SECONDS)

    async def _use_listed(self) -> bool:
        with contextlib.suppress(Undelivered):
            return self._is_trusted and self._use(await self._api.list_emoji())
        return False

    async def _upload(self) -> bool:
        try:
            ids = await self._api.list_emoji()
            for key, png in face_files().items():
                if (name := emoji_name(key, png)) not in ids:
                    ids[name] = await self._api.create_emoji(name, png)
                    # A round that a rate limit cuts short is no reason to back off.
                    self._delay = UPLOAD_DELAY_SECONDS
        except Undelivered as error:
            log.warning("The card emoji are not all uploaded yet, so cards stay plain text (%s)", error)
            return False
        return self._use(ids)

    def _use(self, ids: dict[str, int]) -> bool:
        if len(found := uploaded_faces(ids)) < len(face_files()):
            return False
        self._faces.use(found)
        return True
