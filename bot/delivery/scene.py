"""What the messages of one table have in common."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from bot.clock import Clock
from bot.delivery.api import Api, Token
from bot.delivery.budget import Lane
from bot.delivery.dm_refusals import DmRefusals
from bot.preferences import Preferences
from bot.store.choices import ChoiceStore
from bot.store.database import Database
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.text.language import translator
from bot.ui.faces import Faces
from bot.ui.panel import Common, common
from bot.ui.pen import Pen

_CHAT_REMEMBERED = 20


@dataclass(frozen=True)
class Wires:
    """What the messages of every table use."""

    api: Api
    clock: Clock
    exempt: Lane
    limited: Lane
    database: Database
    tables: Tables
    preferences: ChoiceStore[Preferences]
    dm_refusals: DmRefusals
    faces: Faces
    merges_edits: bool


class Scene:
    def __init__(self, wires: Wires, table: Table, on_idle: Callable[[], None]) -> None:
        self.wires = wires
        self.table = table
        self.on_idle = on_idle
        self.table_message_id = 0
        self.table_is_moving = False
        self.is_locked = False
        self.is_forbidden = False
        """Discord refused us this channel, so nothing more is tried until that may have changed."""
        self.reminder = 0
        """The reminder that is due, if any. Each has a higher number than the one before."""
        self.chat: deque[int] = deque(maxlen=_CHAT_REMEMBERED)
        self._pens: dict[str, Pen] = {}
        self._common: dict[tuple[str, int], Common] = {}

    def show(self, table: Table) -> None:
        if table.seats is not self.table.seats or table.setup is not self.table.setup:
            self._pens.clear()
        self.table = table
        self._common.clear()

    def pen(self, language: str) -> Pen:
        if language not in self._pens:
            table = self.table
            self._pens[language] = Pen(
                translator(language), self.wires.faces, table.setup.rules.pack, table.seats
            )
        return self._pens[language]

    def common(self, language: str) -> Common:
        key = (language, self.wires.faces.edition)
        if key not in self._common:
            self._common[key] = common(self.pen(language), view_of(self.table))
        return self._common[key]

    def messages_below(self, message_id: int) -> int:
        return sum(other > message_id for other in self.chat)

    def is_alive(self, token: Token | None) -> bool:
        return token is not None and token.expires_at > self.wires.clock.now()
