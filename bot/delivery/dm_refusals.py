"""Closed DMs get one explanation, and no further attempt."""

from collections.abc import Awaitable, Callable

from bot.preferences import HandBy, Preferences
from bot.screens.layout import Layout, button, notice
from bot.screens.taps import Tap
from bot.services.settings import SavedSettings
from bot.text.language import Translator


class DmRefusals:
    def __init__(self, preferences: SavedSettings[Preferences]) -> None:
        self._preferences = preferences
        self._explaining: set[int] = set()

    async def note(self, user_id: int) -> None:
        if self._preferences.of(user_id).hand_by is HandBy.DM:
            await self._preferences.change(user_id, hand_by=HandBy.DM_REFUSED)

    async def explain(self, user_id: int, t: Translator, send: Callable[[Layout], Awaitable[object]]) -> None:
        """Does nothing unless this person is still owed the explanation."""
        if self._preferences.of(user_id).hand_by is not HandBy.DM_REFUSED or user_id in self._explaining:
            return
        self._explaining.add(user_id)
        try:
            why = t(
                "I cannot send you DMs, so your hand shows here instead. "
                "Allow direct messages from this server, and try again."
            )
            await send(notice(why, button(t("Hand by DM"), Tap("hand_by", choice=HandBy.DM))))
            await self._preferences.change(user_id, hand_by=HandBy.CHANNEL)
        finally:
            self._explaining.discard(user_id)
