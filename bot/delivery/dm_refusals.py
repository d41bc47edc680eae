"""Closed DMs get one explanation, and no further attempt."""

from collections.abc import Awaitable, Callable

from bot.preferences import HandBy, Preferences
from bot.screens.layout import Layout, button, notice
from bot.screens.taps import Tap
from bot.services.access import Access, Report
from bot.services.settings import SavedSettings
from bot.text.language import Translator


class DmRefusals:
    def __init__(self, preferences: SavedSettings[Preferences], report: Report) -> None:
        self._preferences = preferences
        self._report = report
        self._explaining: set[int] = set()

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
            await self._report(Access.DM_EXPLAINED, 0, user_id)
        finally:
            self._explaining.discard(user_id)
