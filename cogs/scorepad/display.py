"""Keeps a pad's message up to date. Every change comes from a tap on it, whose answer redraws it."""

import asyncio
import contextlib
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.clock import Clock
from bot.delivery.announcer import Blocked, setbacks
from bot.delivery.api import Api
from bot.delivery.failures import Undelivered
from bot.delivery.finale import finale
from bot.delivery.request import Request
from bot.screens.faces import Faces
from bot.screens.layout import Layout
from bot.screens.wording import Wording
from bot.tables.table import Table
from bot.text.language import Translator, translator
from bot.workers import Worker
from cogs.scorepad.model.pad import Pad
from cogs.scorepad.screens.message import question_message, result_message
from cogs.scorepad.service import Pads


@dataclass
class PadDisplay:
    _pads: Pads
    _api: Api
    _clock: Clock
    _faces: Faces
    _painter: Worker
    _locks: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def turn_at(self, pad_id: int) -> asyncio.Lock:
        """Hold this from a change until it is drawn, so that an older state never covers a newer one."""
        return self._locks.setdefault(pad_id, asyncio.Lock())

    def words(self, pad: Pad, t: Translator | None = None) -> Wording:
        t = t or translator(pad.setup.language)
        return Wording(t, self._faces, pad.setup.rules.shown_pack, pad.seats)

    async def post(self, request: Request, pad: Pad) -> None:
        """Answers with the pad as a new message, which takes the place of any earlier one."""
        message_id = await request.send(self._layout(pad), private=False)
        await self._pads.note_message(pad.id, message_id)
        if message_id != pad.message_id:
            await self.remove(pad)

    async def redraw(self, request: Request, pad: Pad) -> None:
        """The standings do not wait for a chart, unless the message has one that would blink."""
        message = request.interaction.message
        if pad.is_finished and message and message.attachments:
            await request.defer()
            await request.update(self._layout(pad, await self._chart(pad)))
            return
        await request.update(self._layout(pad))
        may_attach = request.in_dm or request.interaction.app_permissions.attach_files
        if pad.is_finished and may_attach and (chart := await self._chart(pad)):
            await request.update(self._layout(pad, chart))

    async def show_void(self, table: Table) -> None:
        async with self.turn_at(table.id):
            if pad := await self._pads.find(table.id):
                layout = self._layout(pad, await self._chart(pad))
                # If the message is gone, so is what it said.
                with contextlib.suppress(Blocked), setbacks():
                    await self._api.edit(pad.place.channel_id, pad.message_id, layout)

    async def remove(self, pad: Pad) -> None:
        """If this fails, a tap on the old message brings it up to date, or says that the pad is gone."""
        if pad.message_id:
            with contextlib.suppress(Undelivered):
                await self._api.delete(pad.place.channel_id, pad.message_id)

    def _layout(self, pad: Pad, chart: bytes | None = None) -> Layout:
        if question := pad.position.question:
            return question_message(self.words(pad), pad, question)
        return result_message(self.words(pad), pad, pad.as_table(self._clock.now()), chart)

    async def _chart(self, pad: Pad) -> bytes | None:
        return (await finale(self._painter, (), pad.as_table(self._clock.now()))).chart
