"""Closed DMs get one explanation, and no further attempt."""

from collections.abc import Awaitable, Callable

from bot.preferences import HandBy, Preferences
from bot.store.choices import ChoiceStore
from bot.text.language import Translator
from bot.ui.layout import Layout, notice


class DmRefusals:
    def __init__(self, preferences: ChoiceStore[Preferences]) -> None:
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
            await send(
                notice(
                    t(
                        "I cannot send you DMs, so your hand shows here instead. To get it by DM, "
                        "allow direct messages from this server and choose that again in /me."
                    )
                )
            )
            await self._preferences.change(user_id, hand_by=HandBy.CHANNEL)
        finally:
            self._explaining.discard(user_id)
