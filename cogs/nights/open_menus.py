"""Keeps the organiser's menu true as the night moves on."""

import contextlib
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.delivery.api import Api, Token
from bot.delivery.failures import Undelivered
from bot.delivery.request import Request
from bot.services.alarm import Alarm
from bot.text.language import Translator
from cogs.nights.model.night import Night, Stage
from cogs.nights.screens.menus import organiser_menu
from cogs.nights.service import Nights


class _OpenMenu(NamedTuple):
    night_id: int
    token: Token
    t: Translator
    stage: Stage


@dataclass
class OpenMenus:
    """A token outlasts a check-in and a break, so Deal now goes when the cards are dealt."""

    _nights: Nights
    _api: Api
    _alarm: Alarm
    _by_message: dict[int, _OpenMenu] = field(default_factory=dict)

    async def send(self, request: Request, night: Night) -> None:
        self._keep(await request.send(organiser_menu(request.t, night)), request, night)

    async def update(self, request: Request, night: Night, note: str | None = None) -> None:
        self.release(request)
        await request.update(organiser_menu(request.t, night, note))
        self._keep(request.message_id, request, night)

    def release(self, request: Request) -> None:
        """The tapped menu is about to show something else, which must not be drawn over."""
        self._by_message.pop(request.message_id, None)

    def night_changed(self, night: Night) -> None:
        self._by_message = {key: menu for key, menu in self._by_message.items() if menu.token.is_alive}
        for message_id, menu in self._by_message.items():
            if menu.night_id == night.id and menu.stage is not night.stage:
                self._alarm.set(f"Night menu {message_id}", partial(self._redraw, message_id))

    def _keep(self, message_id: int, request: Request, drawn: Night) -> None:
        self._by_message[message_id] = _OpenMenu(drawn.id, request.token, request.t, drawn.stage)
        self.night_changed(self._nights.find(drawn.id) or drawn)

    async def _redraw(self, message_id: int) -> None:
        if (menu := self._by_message.get(message_id)) and (night := self._nights.find(menu.night_id)):
            self._by_message[message_id] = menu._replace(stage=night.stage)
            # They may have dismissed it, and a button that stays only says that the night has moved on.
            with contextlib.suppress(Undelivered):
                await self._api.edit_by_token(menu.token, message_id, organiser_menu(menu.t, night))
