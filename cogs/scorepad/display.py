"""Keeps a pad's message up to date. Every change comes from a tap on it, whose answer redraws it."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Hashable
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
from cogs.scorepad.screens.message import pad_wording, question_message, result_message
from cogs.scorepad.service import Pads

_CHARTS_KEPT = 16


@dataclass
class PadDisplay:
    _pads: Pads
    _api: Api
    _clock: Clock
    _faces: Faces
    _painter: Worker
    _locks: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    _charts: dict[Hashable, bytes] = field(default_factory=dict)

    def turn_at(self, pad_id: int) -> asyncio.Lock:
        """Hold this from a change until it is drawn, so that an older state never covers a newer one."""
        return self._locks.setdefault(pad_id, asyncio.Lock())

    def words(self, pad: Pad, t: Translator | None = None) -> Wording:
        return pad_wording(t or translator(pad.setup.language), self._faces, pad)

    async def post(self, request: Request, pad: Pad) -> None:
        """Answers with the pad as a new message, which takes the place of any earlier one."""
        message_id = await request.send(self._layout(pad, self._charts.get(_chart_key(pad))), private=False)
        await self._pads.note_message(pad.id, message_id)
        if message_id != pad.message_id:
            await self.remove(pad)

    async def post_again(self, request: Request, pad: Pad) -> None:
        """A finished pad's chart is drawn first, so that no tap waits for it."""
        if pad.is_finished:
            await self._chart(pad)
        async with self.turn_at(pad.id):
            await self.post(request, await self._pads.get(pad.id))

    async def show_change(self, request: Request, pad_id: int, change: Callable[[], Awaitable[Pad]]) -> Pad:
        """Makes a change, and redraws the tapped message. No tap waits for a chart, which follows."""
        async with self.turn_at(pad_id):
            pad = await change()
            chart = self._charts.get(_chart_key(pad))
            await request.update(self._layout(pad, chart))
        may_attach = request.in_dm or request.interaction.app_permissions.attach_files
        if pad.is_finished and may_attach and not chart and (chart := await self._chart(pad)):
            async with self.turn_at(pad_id):
                latest = await self._pads.find(pad_id)
                if latest and latest.step == pad.step:
                    await request.update(self._layout(latest, chart))
        return pad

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
        """The latest few are kept, since each confirmation must attach the chart again."""
        key = _chart_key(pad)
        chart = (
            self._charts.get(key) or (await finale(self._painter, (), pad.as_table(self._clock.now()))).chart
        )
        if chart:
            self._charts[key] = chart
            if len(self._charts) > _CHARTS_KEPT:
                del self._charts[next(iter(self._charts))]
        return chart


def _chart_key(pad: Pad) -> Hashable:
    return pad.id, pad.step, pad.seats
